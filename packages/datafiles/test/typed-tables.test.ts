import { gzipSync } from "node:zlib";
import { hasTestData, testData } from "@tenfold/config/testing";
import { readFileSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { hasLeadingZeros } from "../src/internal.js";
import { fixture, open } from "./cells.js";

/** What both typed fixtures hold. */
const CSV = `size,zip,member,day,moment,town,time
1.234,00612,true,2024-03-01,2024-03-01 14:05:00,Zürich,14:05:00
,1.10,false,,2024-03-02 00:00:00,"a, ""b""",00:00:01
-7,,true,1969-12-31,2001-09-09 01:46:41,NA,
`;

describe("XLSX", () => {
  const book = fixture("typed.xlsx");
  const edited = (from, to) => {
    const parts = unzipSync(book);
    const sheet = "xl/worksheets/sheet2.xml";
    return zipSync({ ...parts, [sheet]: strToU8(strFromU8(parts[sheet]).replace(from, to)) });
  };

  it("gives the cells of its CSV, from the sheet that holds a table", async () => {
    const [table, { names, cells, written }] = [await open(book), await open(CSV)];
    expect(table).toMatchObject({ names, cells, written });
    expect(hasLeadingZeros(table, 1)).toBe(true);
    expect(table.notes).toEqual(['Read the sheet "Data", and not "Cover".', "Skipped the title on line 1."]);
  });

  it("takes a sheet by name or number", async () => {
    for (const sheet of ["data", 2, "2"]) expect((await open(book, { sheet })).rows).toBe(3);
    await expect(open(book, { sheet: "Cover" })).rejects.toThrow("no rows");
    await expect(open(book, { sheet: "Sums" })).rejects.toThrow('Its sheets are "Cover", "Data"');
  });

  it("refuses a damaged workbook, and one past a limit", async () => {
    const stored = Buffer.from(zipSync(unzipSync(book), { level: 0 }));
    const huge = Buffer.from(stored);
    huge.writeUInt32LE(2 ** 30, huge.indexOf("PK\x01\x02") + 24);
    stored[stored.indexOf("1.234")]++;
    const far = '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>';
    for (const [file, message] of [
      [book.subarray(0, 3000), "truncated or damaged"],
      [stored, "fails its checksum"],
      [edited("1.234", "x"), "truncated or damaged"],
      [edited("</sheetData>", '<row r="99999999999"/></sheetData>'), "no row 99999999999"],
      [edited("</sheetData>", far), "past the limit of 33,554,432"],
      [huge, "limit of 500 MiB"],
      [Buffer.from("d0cf11e0a1b11ae1", "hex"), "Save it as .xlsx"],
    ])
      await expect(open(file)).rejects.toThrow(message);
  });
});

describe("Parquet", () => {
  const file = fixture("typed.parquet");

  it("gives the cells of its CSV, with the index first and every digit of a key", async () => {
    const [table, csv] = [await open(gzipSync(file)), await open(CSV)];
    expect(table.names).toEqual(["", ...csv.names, "key", "account", "price", "tags"]);
    expect(table.cells.map((row) => row.slice(1, 8))).toEqual(csv.cells);
    expect(table.written).toEqual([
      ["5", ...csv.written[0], "9007199254740993", "100000000000000000001", "19.99", "[1,2]"],
      ["3", ...csv.written[1], "9007199254740992", "-5", "0.1", "[]"],
      ["9", ...csv.written[2], "7", "", "", ""],
    ]);
  });

  it("reads every codec", async () => {
    const { cells } = await open(fixture("codecs.parquet"));
    expect(cells).toEqual(Array.from({ length: 50 }, (_, i) => Array(6).fill(i % 7)));
  });

  it("refuses a damaged file", async () => {
    await expect(open(file.subarray(0, -9))).rejects.toThrow("truncated");
    await expect(open(Buffer.from(file).fill(255, 4, 60))).rejects.toThrow("damaged");
    // The first page's header, cut short before its size.
    await expect(open(Buffer.from(file).fill(0x10, 8, 9))).rejects.toThrow("impossible sizes");
    await expect(open(fixture("codecs.parquet").fill(9, 40, 41))).rejects.toThrow("fails its checksum");
    await expect(open(Buffer.from("PAR1PAR1"))).rejects.toThrow("damaged");
  });

  it.skipIf(!hasTestData)("gives Titanic as its CSV does", async () => {
    const read = (name) => open(readFileSync(testData("tables", name)));
    const { names, cells, written } = await read("titanic-train.csv");
    expect(await read("titanic.parquet")).toMatchObject({ names, cells, written });
  });
});

describe("ARFF", () => {
  const HEAD = `% A comment\n@RELATION r\n\n@attribute 'the size' REAL\n@Attribute grade{1, 02,'a, b'} % why\n@attribute note string\n@DATA\n`;

  it("reads quotes, escapes, gaps, spaces and sparse rows, and keeps what is nominal", async () => {
    const table = await open(`${HEAD}1.234,02,x\n% more\n?, 'a, b', "it\\'s 5%" % said\n3 1 y\n{2 'z z'}\n`);
    expect(table.names).toEqual(["the size", "grade", "note"]);
    expect(table.written).toEqual([
      ["1.234", "02", "x"],
      ["?", "a, b", "it's 5%"],
      ["3", "1", "y"],
      ["0", "1", "z z"],
    ]);
    expect([...table.nominal]).toEqual([[1, ["1", "02", "a, b"]]]);
  });

  it.each([
    [`${HEAD}1,1\n`, "line 8: it has 2 values, but 3 attributes are declared"],
    [`${HEAD}1,2,x\n`, 'line 8: "2" is not among the values declared for "grade"'],
    [`${HEAD}1,1,'x\n`, "line 8: a quotation mark is not closed"],
    [`${HEAD}1,1,x,{5}\n`, "weights are not read"],
    [`${HEAD}{3 1}\n`, "is not an index below 3"],
    [`${HEAD}{0 1\n`, "a brace is not closed"],
    [HEAD, "no rows"],
    [HEAD.replace("@DATA", ""), "no @data line"],
    [HEAD.replace("string", "relational"), 'line 6: the type "relational" is not read'],
  ])("refuses fault %#", (file, message) => expect(open(file)).rejects.toThrow(message));
});
