import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readCsv } from "../src/index.js";

const read = async (text, options) => {
  const { X, y } = await readCsv(text, { name: "data.csv", ...options });
  return { X: X.toArray(), y };
};

const CLEAN = "label,width,height\n1,0.5,1250.25\n0,-1.125,3\n1,2.75,0.001\n0,4,5.5\n";
const WANTED = {
  X: [
    [0.5, 1250.25],
    [-1.125, 3],
    [2.75, 0.001],
    [4, 5.5],
  ],
  y: [1, 0, 1, 0],
};
const EUROPEAN = CLEAN.replaceAll(",", ";").replaceAll(".", ",");

describe("a file as people save it", () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      "no last newline": CLEAN.trimEnd(),
      "byte-order mark": `\ufeff${CLEAN}`,
      "UTF-16": Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le"),
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      CR: CLEAN.replaceAll("\n", "\r"),
      "mixed endings": CLEAN.replace("\n", "\r\n"),
      gzipped: gzipSync(CLEAN),
      "decimal commas": EUROPEAN,
      "decimal commas, no header": EUROPEAN.replace(/.*\n/, ""),
      "decimal commas and thousands": EUROPEAN.replace("1250", "1.250"),
      "quoted decimal commas": EUROPEAN.replace(/[^;\n]+/g, '"$&"').replaceAll(";", ","),
      thousands: CLEAN.replace("1250.25", '"1,250.25"'),
      "money and percentages": CLEAN.replace("1250.25", "$1250.25")
        .replace("0.5", "50%")
        .replace("-1.125", "(1.125)"),
      "trailing minus": CLEAN.replace("-1.125", "1.125-"),
      bars: CLEAN.replaceAll(",", "|"),
      "runs of spaces": CLEAN.replaceAll(",", "   "),
      padded: CLEAN.replaceAll(",", " , "),
      capitals: CLEAN.toUpperCase(),
      title: `Measurements, spring\n\n${CLEAN}`,
      "padded title": `Measurements;;\n;;\n${EUROPEAN}`,
      "title as wide as the table": `Measurements, spring, final\n${CLEAN}`,
      "title, no header": `Measurements 2024\n${CLEAN.replace(/.*\n/, "")}`,
      "Excel's sep line": `sep=;\n${EUROPEAN}`,
      "blank rows": CLEAN.replaceAll("\n", "\n\n,,\n"),
      margins: CLEAN.replace(/.+/g, ",$&,,"),
      "NumPy's commented header": `# ${CLEAN}`,
      "pandas' index": CLEAN.split("\n")
        .slice(0, -1)
        .map((line, i) => `${i ? i - 1 : ""},${line}`)
        .join("\n"),
      "R's row names": CLEAN.split("\n")
        .slice(0, -1)
        .map((line, i) => (i ? `"${i}",${line}` : line))
        .join("\n"),
      "repeated header": CLEAN.replace("1,2.75", "label,width,height\n1,2.75"),
      "remark below": `${CLEAN}\nSource: our survey\n`,
    }),
  )("%s", async (_, file) => expect(await read(file)).toEqual(WANTED));

  it("gives every number back exactly, in any dialect", () => {
    const number = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.integer().map((n) => n / 1000),
      fc.nat(255),
    );
    const rows = fc.array(fc.tuple(number, number, fc.nat(3)), { minLength: 1, maxLength: 8 });
    const dialect = fc.constantFrom([",", "."], [";", ","], [";", "."], ["\t", ","], ["\t", "."], [" ", "."]);
    return fc.assert(
      fc.asyncProperty(rows, dialect, fc.boolean(), async (table, [delimiter, decimal], header) => {
        const all = [[0.5, 0.25, 0], ...table];
        const lines = all.map((row) =>
          row.map((value) => String(value).replace(".", decimal)).join(delimiter),
        );
        const text = [...(header ? [["a", "b", "c"].join(delimiter)] : []), ...lines].join("\n");
        const X = all.map((row) => row.slice(0, 2).map((value) => value + 0));
        expect(await read(text, { label: "last" })).toEqual({ X, y: all.map((row) => row[2]) });
      }),
      { numRuns: 200 },
    );
  });

  it("keeps quoted text whole", () =>
    fc.assert(
      fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'ab,;"\né') }), async (inner) => {
        const label = `x${inner}x`;
        const { y } = await read(`size,label\n1,"${label.replaceAll('"', '""')}"\n2,b\n`);
        expect(y).toEqual([label, "b"]);
      }),
    ));

  it.each([
    "when,size,label\nJan 1 2000,1.5,a\nJan 1 2000,2,b\nFeb 1 2000,3,a\n",
    "Jan 1 2000,1.5,a\nJan 1 2000,2,b\nFeb 1 2000,3,a\n",
    "tags,size,label\nx|1|2|z,1.5,a\nx|1|2|z,2,b\nx|3|4|z,3,a\n",
    "u 1,5 a\nu 2 b\nv 3 a\n",
  ])("finds the delimiter of %j", async (text) => {
    const { X, y } = await read(text, { label: "last" });
    expect([X.map((row) => row.at(-1)), y]).toEqual([
      [1.5, 2, 3],
      ["a", "b", "a"],
    ]);
  });

  it("takes pandas' numbered columns as a header, and a first row of small numbers as data", async () => {
    const rows = Array.from({ length: 12 }, (_, i) => `${i}.5,${i}.25,${i % 2}`).join("\n");
    expect((await read(`0,1,2\n${rows}`)).y).toHaveLength(12);
    expect((await read("0,1,2\n3,4,1\n5,6,1\n7,8,2\n")).y).toHaveLength(4);
  });

  it.each([
    ["wavelengths", "fruit,400.5,402.1,403.9,405.2", 1],
    ["falling wavenumbers", "fruit,4000,3998,3996,3994", 1],
    ["years, over values that span them", "fruit,1990,1995,2000,2005", 3001],
  ])("takes %s as a header", async (_, header, unit) => {
    const row = (i) => [i % 2 ? "pear" : "plum", ...[3, 5, 7, 11].map((k) => (((i * k) % 13) * unit) / 16)];
    const rows = Array.from({ length: 30 }, (_, i) => row(i)).join("\n");
    expect(await read(`${header}\n${rows}`)).toEqual(await read(`fruit,a,b,c,d\n${rows}`));
  });

  it("keeps a first row of data that rises, or that is fuller than the rest", async () => {
    const rows = Array.from({ length: 30 }, (_, i) => [
      ...[1, 2, 4, 9].map((k) => k * (i + 1.5)),
      `c${i % 2}`,
    ]);
    expect((await read(rows.join("\n"))).y).toHaveLength(30);
    const ragged = rows.map((row, i) => [...row, i === 0 ? 7 : ""]).join("\n");
    expect((await read(ragged, { label: 5, ignore: [6] })).y).toHaveLength(30);
  });

  it("counts lines across chunks, and widens bytes when a fraction comes late", async () => {
    const body = `"a","label"\n${"100,1\n200,0\n".repeat(100_000)}`;
    await expect(read(`${body},1\n`)).rejects.toThrow('line 200002, column "a"');
    const { X } = await readCsv(`${body}0.5,1\n`);
    expect([X.rows, X.get(1, 0), X.get(200_000, 0)]).toEqual([200_001, 200, 0.5]);
  });
});

describe("a faulty file", () => {
  it.each([
    [
      CLEAN.replace("2.75", ""),
      'data.csv, line 4, column "width": the cell is empty. Fill it in or remove the row.',
    ],
    [CLEAN.replace("5.5", ""), /line 5, column "height": the cell is empty/],
    [CLEAN.replace("0,4", ",4"), /line 5, column "label": the cell is empty/],
    ["1.5,,0\n2.5,3,1\n3.5,4,0\n", /line 1, column 2: the cell is empty/],
    ["1.5,x,0\n2.5,3,1\n3.5,4,0\n", /line 1, column 2: "x" is not a number/],
    ["1.5,0\n2.5,3,1\n3.5,4,0\n", /line 1: it has 2 cells, but other rows have 3/],
    ["age,label\nold,a\n2.5,b\n3.5,a\n", /line 2, column "age": "old" is not a number/],
    ['a,label\n1,"two\nlines"\n\n?,b\n', /line 5, column "a": "\?" is not a number/],
    ["a,label\n1,x\n2,?\n", /line 3, column "label": "\?" is not a label/],
    ...["NaN", "NA", "inf", "0x10", "1e999", "2.7.5", "10²"].map((cell) => [
      CLEAN.replace("2.75", cell),
      /line 4, column "width": ".*" is not a number/,
    ]),
    [CLEAN.slice(0, -5), /line 5: it has 2 cells, but the header has 3/],
    [CLEAN.replace("5.5", "5,5"), /line 5: it has 4 cells/],
    [CLEAN.replace("2.75", '"2.75'), /line 4: a quotation mark is not closed/],
    ["a\tlabel\n1,234\t0\n7\t1\n", /line 2, column "a": "1,234" may be 1234 or 1.234/],
    ["a;label\n1.234;0\n987;1\n", /"1.234" may be 1.234 or 1234/],
    ["label,a\nx,1\ny,2\nTotal,3\n", /line 4: it is a row of totals/],
    ["a,label\n", /no rows/],
    ["\n,,\n", /it is empty/],
    [Buffer.from([137, 80, 78, 71, 0, 0]), /not a text file/],
  ])("%j", (file, message) => expect(read(file)).rejects.toThrow(message));

  it("is read once the decimal mark is given", async () => {
    expect((await read("a\tlabel\n1,234\t0\n7\t1\n", { decimal: "." })).X).toEqual([[1234], [7]]);
  });
});
