import { hasTestData, testData } from "@tenfold/config/testing";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { scratch, tenfold } from "./tenfold.js";

const file = scratch();
const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}.safetensors`, import.meta.url));
const rows = Array.from(
  { length: 40 },
  (_, i) => `${i + 1},${i % 5 ? i % 7 : "NA"},${10 + (i % 4)},${i % 4 ? "-1" : "+1"}`,
);
const training = file("shops.csv", ["id,size,shop,label", ...rows].join("\n"));
const saved = file("shops.safetensors");

let trained;
beforeAll(async () => {
  trained = await tenfold("train", training, "--categorical", "shop", "--cv", "--out", saved, "--json");
});

describe.concurrent("a table with gaps and codes", () => {
  it("is trained on, with notes, a baseline and an AUC", () => {
    expect(trained.json()).toMatchObject({ inputs: 6, baselineAccuracy: 0.75, cvAccuracy: 1, cvAuc: 1 });
    expect(trained.stderr).toMatch(/Left out .* "id".*Filled in 8 missing values/s);
  });

  it("gets a prediction for each row, beside its identifier, in the label's own spelling", async () => {
    const fresh = file("new.csv", "ref,shop,size\n007,10,\n,,\n=A1,13,2\n");
    const { stdout } = await tenfold("predict", saved, fresh, "--keep", "ref");
    expect(stdout).toBe(`ref,prediction\n007,+1\n,-1\n"'=A1",-1\n`);
  });

  it("is described by its model", async () => {
    const { stdout } = await tenfold("inspect", saved);
    expect(stdout).toMatch(
      /binary logistic regression, of 6 inputs.*id +key +0 +left out.*size +number +8 +standardised/s,
    );
  });

  it("is a wrong call where its dates are ambiguous, or a column is not there", async () => {
    const dated = file("dated.csv", "day,label\n04/03/2024,a\n05/03/2024,b\n");
    expect(await tenfold("train", dated)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--dates"),
    });
    expect((await tenfold("train", dated, "--dates", "day-first")).code).toBe(0);
    expect((await tenfold("predict", saved, training, "--keep", "ref")).code).toBe(2);
  });
});

describe.concurrent("a model file", () => {
  it("of version 1 gives the probabilities that its release gave, and no row shifts", async () => {
    // There, zip is a number, day a category, and the labels 1.10 and 007 are 1.1 and 7.
    const fresh = file(
      "codes.csv",
      "grams,day,colour,doors,zip\n60,2024-03-02,blue,4.0,1730\n,,,,\n70,2024-03-01,pink,02,01730\n",
    );
    const { predictions, probabilities } = (
      await tenfold("predict", fixture("codes-version-1"), fresh, "--probabilities", "--json")
    ).json();
    expect(predictions).toEqual([7, null, 7]);
    expect([probabilities[0], probabilities[2]]).toBeNear(
      [
        [0.00003189940824183573, 7.907796439663709e-8, 0.9999680215137937],
        [3.6796166683504236e-9, 0.00010189664291345281, 0.99989809967747],
      ],
      1e-14,
    );
  });

  it("of version 2 keeps its probabilities, with every kind of column", async () => {
    const fresh = file(
      "mixed.csv",
      "signed_up,seen_at,city,price_usd,balance,member,comment\n17/05/2022,2024-03-01 14:05,York,,-3.5,TRUE,slow but lovely food\n",
    );
    const { probabilities } = (
      await tenfold("predict", fixture("table-version-2"), fresh, "--probabilities", "--json")
    ).json();
    expect(probabilities[0][1]).toBeNear(0.13642772242751525, 1e-12);
  });
});

describe.skipIf(!hasTestData).concurrent("public tables", () => {
  const reference = hasTestData ? readFileSync(testData("tables/reference.tsv"), "utf8").split("\n") : [];

  it.each(["titanic-train.csv", "glass.data", "ecoli.data", "Vowel.csv", "sms.tsv"])(
    "%s is cross-validated about as by scikit-learn, and no better",
    async (name) => {
      const [, label, accuracy, auc] = reference.find((line) => line.startsWith(`${name}\t`)).split("\t");
      const result = (
        await tenfold("train", testData("tables", name), "--label", label, "--cv", "--json")
      ).json();
      expect([result.cvAccuracy, result.cvAuc]).toBeNear([Number(accuracy), Number(auc)], 0.02);
    },
  );
});
