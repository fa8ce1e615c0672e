import { describe, expect, it } from "vitest";
import { featureNames, readCsv, splitMatrix, UnclearLabelError } from "../src/index.js";

const table = (header, row, length = 60) => [header, ...Array.from({ length }, (_, i) => row(i))].join("\n");
const labelOf = async (text, options) =>
  (await readCsv(text, options)).encoding.columns.findIndex(({ role }) => role === "label");

describe("the label", () => {
  it.each([
    ["last, as in the course", table("", (i) => `${i}.5,${i % 7},${i % 2}`), 2],
    ["first, as on Kaggle", table("", (i) => `${i % 10},${i},0`), 0],
    ["named, in the middle", table("a,Target,b", (i) => `${i % 2},${i % 3},${i % 4}`), 1],
    ["not a coordinate called y", table("x,y,kind", (i) => `${i}.5,${i % 5},${i % 2}`), 2],
    ["not an age", table("age,b,sick", (i) => `${20 + (i % 25)},1.5,${i % 2}`), 2],
    ["first after an id", table("id,kind,size", (i) => `${i},${"ab"[i % 2]},${i}.5`), 1],
    ["the only text, last", table("", (i) => `${i % 3},1,${"ab"[i % 2]}`), 2],
    ["a single class", "1.5,1\n2.5,1\n", 1],
  ])("is %s", async (_, text, column) => expect(await labelOf(text)).toBe(column));

  it.each([
    [table("a,b,c", (i) => `${i % 2},${i}.5,${i % 3}`), /column "a" or column "c" could be/],
    [table("a,b,c", (i) => `${i}.5,${i % 2},${i}.25`), /neither holds classes/],
    [table("a,target", (i) => `${i % 2},${i}.5`), /"target" holds measurements/],
  ])("is asked for where it is unclear", async (text, message) => {
    await expect(readCsv(text)).rejects.toThrow(message);
    await expect(readCsv(text)).rejects.toBeInstanceOf(UnclearLabelError);
  });

  it("can be given by name, number or end", async () => {
    const text = table("a,B,c", (i) => `${i % 2},${i % 4},${i % 3}`);
    const found = await Promise.all(["b", 3, "1", "last", false].map((label) => labelOf(text, { label })));
    expect(found).toEqual([1, 2, 0, 2, -1]);
    await expect(readCsv(text, { label: "d" })).rejects.toThrow(
      'no column "d". Its columns are "a", "B", "c"',
    );
  });

  it("is found in a matrix too", () => {
    const { X, y } = splitMatrix([
      [1, 0],
      [2, 0],
      [3, 1],
      [4, 1],
    ]);
    expect([X.toArray(), y]).toEqual([
      [[1], [2], [3], [4]],
      [0, 0, 1, 1],
    ]);
  });
});

describe("columns", () => {
  const namesOf = async (text, options) => featureNames((await readCsv(text, options)).encoding);

  it("leaves out keys and names, but not a measurement that rises or an id that repeats", async () => {
    const text = table(
      "PassengerId,name,day,shop_id,label",
      (i) => `${i},Person ${i},${i},${i % 3},${i % 2}`,
    );
    expect(await namesOf(text)).toEqual(["day", "shop_id"]);
    expect(await namesOf(text, { ignore: ["day"] })).toEqual(["shop_id"]);
  });

  it("leaves out row numbers and takes leading zeros as codes, unless they are said to be numeric", async () => {
    const text = table("n,zip,label", (i) => `${i + 1},0${i % 2},${i % 3}`);
    expect(await namesOf(text)).toEqual(["zip=00", "zip=01"]);
    expect(await namesOf(text, { numeric: ["n", "zip"] })).toEqual(["n", "zip"]);
  });

  it("takes numbers among words as categories, and one word in any letter case as one", async () => {
    const text = table(
      "doors,colour,code,label",
      (i) => `${[2, 4, "5more"][i % 3]},${["red", "red", "RED ", "blue"][i % 4]},${"aA"[i % 2]},${i % 2}`,
    );
    expect(await namesOf(text)).toEqual([
      "doors=2",
      "doors=4",
      "doors=5more",
      "colour=blue",
      "colour=red",
      "code=A",
      "code=a",
    ]);
  });

  it("does not make categories of measurements with a unit", () =>
    expect(readCsv(table("mass,label", (i) => `${i}.5 kg,${i % 2}`))).rejects.toThrow(
      '"0.5 kg" is not a number',
    ));

  it("tells a few fractions with a unit from a few named terms", async () => {
    await expect(readCsv(table("price,label", (i) => `USD ${i % 3}.5,${i % 2}`))).rejects.toThrow(
      '"USD 0.5" is not a number',
    );
    const text = table("term,label", (i) => `${["36 months", "60 months", "６０ months"][i % 3]},${i % 2}`);
    expect(await namesOf(text)).toEqual(["term=36 months", "term=60 months"]);
  });

  it("refuses a one-hot encoding past the limit", () =>
    expect(readCsv(table("code,label", (i) => `c${i % 12_000},${i % 2}`, 24_000))).rejects.toThrow(
      /limit.*"code" has 12000 categories/,
    ));
});

describe("a saved encoding", async () => {
  const trained = await readCsv("id,size,colour,label\n1,1.5,red,yes\n2,2.5,blue,no\n3,3.5,red,no\n");
  const encoding = JSON.parse(JSON.stringify(trained.encoding));
  const apply = async (text, options) => {
    const { X, y } = await readCsv(text, { encoding, ...options });
    return [X.toArray(), y];
  };

  it("comes from one-hot encoding", () =>
    expect(trained.X.toArray()).toEqual([
      [1.5, 0, 1],
      [2.5, 1, 0],
      [3.5, 0, 1],
    ]));

  it.each([
    ["reordered, with more columns", "Label,extra,COLOUR,size\nNO,,Red,7\n", ["no"]],
    ["without the label", "colour,size\nred,7\n", []],
    ["with an empty label", "size,colour,label\n7,red,\n", []],
    ["without a header", "9,7,red,no\n", ["no"]],
    ["without a header or label", "9,7,red\n", []],
    ["with only the inputs", "7,red\n", []],
  ])("matches a file %s", async (_, text, y) => expect(await apply(text)).toEqual([[[7, 0, 1]], y]));

  it("takes an unseen category as none, and says so", async () => {
    const { X, notes } = await readCsv("size,colour\n7,green\n", { encoding });
    expect([X.toArray(), notes]).toEqual([
      [[7, 0, 0]],
      [expect.stringMatching(/"colour" has "green", not seen/)],
    ]);
  });

  it("passes over faulty labels only when they are optional", async () => {
    const text = "size,colour,label\n7,red,\n7,red,no\n";
    await expect(apply(text)).rejects.toThrow(/line 2, column "label"/);
    expect((await apply(text, { optionalLabel: true }))[1]).toEqual([]);
  });

  it.each([
    ["size,label\n7,no\n", /lacks the column "colour"/],
    ["size,colour\nbig,red\n", /line 2, column "size": "big" is not a number/],
    ["1,2,3,4,5\n", /it has 5 columns, but the model needs 2/],
  ])("refuses %j", (text, message) => expect(apply(text)).rejects.toThrow(message));

  it("does not take a first row of categories for a header", async () => {
    const all = await readCsv("colour,size,label\nred,small,a\nblue,large,b\nred,large,a\n");
    expect((await readCsv("red,small\nblue,large\n", { encoding: all.encoding })).X.rows).toBe(2);
  });

  it("notices a label at the other end", async () => {
    const last = await readCsv(table("", (i) => `0,${i}.5,${i % 10}`));
    await expect(
      readCsv(
        table("", (i) => `${i % 10},${i}.5,0`),
        { encoding: last.encoding },
      ),
    ).rejects.toThrow(/column 1 looks like the label/);
    expect((await readCsv("label,a,b\n7,0,5\n", { encoding: last.encoding })).y).toEqual([7]);
  });
});
