import { featureNames, readCsv } from "@tenfold/datafiles";
import { featuresOf, trainTable } from "@tenfold/tabular";
import { describe, expect, it } from "vitest";
import { inspectData, readData } from "../src/index.js";

const table = (header, row, length = 40) => [header, ...Array.from({ length }, (_, i) => row(i))].join("\n");
const modelOf = async (text, options) =>
  (await trainTable((await readData(text, options)).table)).model.classifier;

describe("labels", () => {
  const classesOf = async (labels) => [
    ...new Set((await readData(table("x,label", (i) => `${i}.5,${labels[i % labels.length]}`))).y),
  ];

  it.each([
    [["1.1", "1.10", "007", "7"]],
    [["01", "02"]],
    [["hid", "hId"]],
    [["Yes", "yes"]],
    [["+", "-"]],
    [["None", "Mild"]],
    [["NA", "EU", "AS", "AF"]],
    [["9007199254740993", "9007199254740992"]],
  ])("come back as written: %j", async (labels) => expect(await classesOf(labels)).toEqual(labels));

  it("are numbers where that loses nothing, and not gaps", async () => {
    expect(await classesOf(["+1", "-1", "NA", ""])).toEqual([1, -1]);
    expect(await classesOf(["0.0", "1.0", "None"])).toEqual([0, 1]);
  });

  it("take a lone slip for the label that it means, and say so", async () => {
    const { y, notes } = await readData(
      table("x,label", (i) => `${i}.5,${["YES", "no."][i] ?? ["yes", "no"][i % 2]}`),
    );
    expect(new Set(y)).toEqual(new Set(["yes", "no"]));
    expect(notes).toContain('Among the labels, it takes "YES" as "yes", "no." as "no".');
  });
});

describe("a table", () => {
  it("gives the model of the same rows as objects, however it was saved", async () => {
    const rows = Array.from({ length: 40 }, (_, i) => ({
      size: i % 9 ? ((i * 7) % 11) + 0.5 : null,
      day: new Date(Date.UTC(2024, 0, 1 + ((i * 5) % 28))),
      town: ["Ely", "York", null][i % 3],
      remark: `it was ${i % 2 ? "very good" : "rather bad"} on visit${i}`,
      label: i % 4 ? "yes" : "no",
    }));
    const { layers } = (await trainTable(rows, { label: "label" })).model.classifier;
    const saved = (delimiter, gap, mark, spell) =>
      table(Object.keys(rows[0]).join(delimiter), (i) => {
        const { size, day, town, remark, label } = rows[i];
        return [size?.toString().replace(".", mark) ?? gap, spell(day), town ?? gap, remark, label].join(
          delimiter,
        );
      });
    for (const text of [
      saved(",", "", ".", (day) => day.toISOString().slice(0, 10)),
      saved(";", "NA", ",", (day) => `${day.getUTCDate()}.1.2024`),
      saved("\t", "?", ".", (day) => `1/${day.getUTCDate()}/2024`),
    ])
      expect((await modelOf(text)).layers).toEqual(layers);
  });

  it("loses its row numbers without a header, a joined index, and takes an id that repeats as a code", async () => {
    const namesOf = async (text) => featuresOf((await readData(text)).input.table).map(({ name }) => name);
    expect(await namesOf(table("", (i) => `${3 * i + 1},${i % 7}.5,${Number(i > 20)}`, 60))).toEqual(["2"]);
    expect(
      await namesOf(table("", (i) => `${840_000 + ((i * 7919) % 10_007) ** 2},${i % 7}.5,${i % 2}`)),
    ).toEqual(["2"]);
    expect(await namesOf(table(",shop_id,label", (i) => `${i % 20},${i % 2},${Number(i > 20)}`))).toEqual([
      "shop_id=0",
      "shop_id=1",
    ]);
  });

  it("is refused an option that only a table can obey, if it is arrays", () =>
    expect(readData({ X: [[1], [2]], y: [0, 1] }, { categorical: [1] })).rejects.toThrow("is for tables"));
});

it("finds the commas of a table that has no header, and more spaces than commas", async () => {
  const text = table(
    "",
    (i) => `${i % 7}.5,1/${1 + (i % 28)}/24 2:05:00 PM,it was quite good${i},${"ab"[i % 2]}`,
  );
  expect((await inspectData(text)).columns.map(({ kind }) => kind)).toEqual([
    "number",
    "date",
    "text",
    "category",
  ]);
});

describe("a list for a model of one column", async () => {
  const model = await modelOf(
    table("", (i) => `${i % 2 ? "spam\twin a prize" : "ham\tsee you soon"} now${i}`),
  );
  const predict = async (text) => model.predict((await readData(text, { model })).X);

  it.each([
    ["one line", "Yes, win a prize\n", ["spam"]],
    ["commas and quotes", '"Win" it, a prize\nok, see you soon\n', ["spam", "ham"]],
    ["a header", 'message\n"win, a prize"\nsee you\n', ["spam", "ham"]],
    ["labels", "ham\twin a prize\n", ["spam"]],
  ])("has a row for each line: %s", async (_, text, labels) => expect(await predict(text)).toEqual(labels));

  it("has a gap for an empty line", async () => {
    const model = await modelOf("x,label\n1,a\n2,a\n9,b\n");
    expect((await readData("x\r\n1\r\n\r\n9\r\n\r\n", { model })).X.toArray()).toEqual([[1], [2], [9]]);
  });
});

describe("a table for a model", async () => {
  const model = await modelOf(
    table("id,size,town,label", (i) => `${i},${i % 5 ? i % 7 : ""},${["Ely", "York"][i % 2]},${"ab"[i % 2]}`),
  );
  const text = "id,size,town,label\n007,1,Ely,a.\n,,,\n9,2,York,\n";

  it("has a row for each row, and labels only if each has one", async () => {
    const { X, y, kept } = await readData(text, { model, keep: ["ID"] });
    expect([X.toArray(), y, kept]).toEqual([
      [
        [1, 0, 1, 0],
        [3, 1, 0, 0],
        [2, 0, 0, 1],
      ],
      [],
      [{ name: "id", cells: ["007", "", "9"] }],
    ]);
  });

  it("leaves out the unlabelled rows for scoring", async () => {
    const { X, y, notes } = await readData(text, { model, labelledOnly: true });
    expect([X.rows, y]).toEqual([1, ["a"]]);
    expect(notes).toContain("Left out 1 row that has no label.");
  });

  it("is read by readCsv only if the encoding is plain", async () => {
    await expect(readCsv(text, { encoding: model.input.table })).rejects.toThrow("@tenfold/loader");
    const encoding = (await modelOf("size,town,label\n1,Ely,a\n5,York,b\n")).input.table;
    expect(featureNames(encoding)).toEqual(["size", "town=Ely", "town=York"]);
    expect((await readCsv("town,size\nYork,4\n", { encoding })).X.toArray()).toEqual([[4, 0, 1]]);
  });

  it("is described, column by column", async () =>
    expect((await inspectData(text)).columns.map(({ gaps, kind }) => [kind, gaps])).toEqual([
      ["key", 0],
      ["number", 0],
      ["category", 0],
      ["category", 1],
    ]));
});
