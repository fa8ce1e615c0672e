import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasLeadingZeros } from "../src/internal.js";
import { open } from "./cells.js";

const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join("");
const column = (rows, j) => rows.map((row) => row[j]);

describe("cells as written", () => {
  it("keeps codes apart, with their values", async () => {
    const codes = ["1.1", "1.10", "007", "7", "+7", "9007199254740993", "9007199254740992", "$7"];
    const { cells, written } = await open(`x,label\n${lines(8, (i) => `0.5,${codes[i]}`)}`);
    expect(column(written, 1)).toEqual(codes);
    expect(column(cells, 1)).toEqual([1.1, 1.1, 7, 7, 7, 2 ** 53, 2 ** 53, 7]);
  });

  it("gives back any spelling, with either line ending", () => {
    const spelling = fc.oneof(
      fc.string({ unit: fc.constantFrom(..."000017.-e"), maxLength: 6 }),
      fc.stringMatching(/^-?0\.0{0,8}[1-9]$/),
      fc.bigInt().map(String),
      fc.double().map(String),
    );
    return fc.assert(
      fc.asyncProperty(
        fc.array(spelling, { minLength: 1, maxLength: 3 }),
        fc.constantFrom("\n", "\r\n"),
        async (cells, end) => {
          const { written } = await open(
            ["a,b,label", ...cells.map((cell) => `0.5,${cell},${cell}`)].join(end),
          );
          expect(written).toEqual(cells.map((cell) => ["0.5", cell, cell]));
        },
      ),
      { numRuns: 500 },
    );
  });

  it("sees leading zeros wherever they first come, and only in whole numbers", async () => {
    const table = await open('zip,late,rate,count\n"00612",1.0,0.5,0\n12345,012,0.25,10\n');
    expect([0, 1, 2, 3].map((j) => hasLeadingZeros(table, j))).toEqual([true, true, false, false]);
  });

  it("keeps nothing but bytes for pixels", async () => {
    const { values, spellings, texts } = await open("label,a,b\r\n1,0,255\r\n0,10,0\r\n");
    expect([values.constructor, spellings, texts.size]).toEqual([Uint8Array, undefined, 0]);
  });
});

describe("rows", () => {
  const GAPS = "a,b,c\n,,\n1,2,x\n\n,,\nlone,,\n3,4,y\n,,\n";

  it("keeps rows of empty cells, but not empty lines", async () => {
    const { written, lines } = await open(GAPS);
    expect(written.map(String)).toEqual([",,", "1,2,x", ",,", "lone,,", "3,4,y", ",,"]);
    expect([...lines].slice(0, 6)).toEqual([2, 3, 5, 6, 7, 8]);
    expect((await open(`a,b,c,d\n1,2,3,4\n${",\n".repeat(9)}`)).rows).toBe(10);
    expect((await open('text\nhello\n""\n\nbye\n')).cells).toEqual([["hello"], [""], ["bye"]]);
  });

  it("leaves them out on request, and before a closing remark", async () => {
    expect((await open(GAPS, { skipBlankRows: true })).rows).toBe(3);
    const { rows, notes } = await open("a,b,c\n1,2,x\n3,4,y\n,,\nSource: us,,\n");
    expect([rows, notes]).toEqual([2, ["Skipped the remark on line 5."]]);
  });

  it("reads a last column that is mostly empty", async () => {
    const body = "Blue lamp,40,yes,\nRed chair,63,no,\nOak desk,16,yes,\nTall old vase,,,\n";
    for (const first of ["", "Big bed,9,no,torn\n", "Old rug,,,\n"]) {
      const { names, written } = await open(`item,size,sold,note\n${first}${body}`);
      expect([names, written.join("\n")]).toEqual([["item", "size", "sold", "note"], (first + body).trim()]);
    }
    expect((await open("1,2,\n3,4,\n5,6,7\n")).cells[2]).toEqual([5, 6, 7]);
  });

  it.each([
    ["age,kind\n", 2, 3, "line 6: it has 3 cells, but the header has 2"],
    ["age,size,kind\n", 3, 2, "line 6: it has 2 cells, but the header has 3"],
    ["", 2, 3, "line 1: it has 2 cells, but other rows have 3"],
  ])("takes no rows under %j for a title when the width changes", (header, before, after, message) => {
    const row = (width) => (i) => [20 + i, ...(width > 2 ? [`${i}.5`] : []), i % 2 ? "yes" : "no"].join();
    return expect(open(header + lines(4, row(before)) + lines(20, row(after)))).rejects.toThrow(message);
  });

  it.each([
    ["|1x3 Cross validator\n", undefined],
    ["Station,12\nHeight,450\nage,job,pay\n", ["age", "job", "pay"]],
  ])("skips the title in %j", async (top, names) => {
    const table = await open(top + lines(6, (i) => `${25 + i}, Private, <=50K.`));
    expect([table.names, table.rows, table.cells[0]]).toEqual([names, 6, [25, "Private", "<=50K."]]);
  });

  it.each([
    'How old are you?,How tall are you?,Which team?\n"{""Id"":""Q1""}","{""Id"":""Q2""}","{""Id"":""Q3""}"\n',
    "years,cm,\n",
    "[a],[cm],[-]\n",
    "-,$,\n",
    "-,-,\n",
    ",-,\n",
  ])("skips the further header %j", async (more) => {
    const body = lines(8, (i) => `${20 + i},${170 + i},${i % 2 ? "red" : "blue"}`);
    const { names, rows, notes } = await open(`Q1,Q2,Q3\n${more}${body}`);
    expect([names, rows]).toEqual([["Q1", "Q2", "Q3"], 8]);
    expect(notes).toEqual([expect.stringMatching(/^Skipped the rest of the header on lines? 2/)]);
  });

  it.each(["NA,?,green", "old,tall,red", "-,-,-", "old,170,green", "<5,,green"])(
    "keeps the first row %s",
    async (row) => {
      const body = lines(8, (i) => `${20 + i},${170 + i},${i % 2 ? "red" : "blue"}`);
      expect((await open(`age,height,label\n${row}\n${body}`)).written[0].join()).toBe(row);
    },
  );

  it("keeps quotation marks that enclose nothing, between tabs", async () => {
    const texts = ["Hello there", '"Wait" he said', '"Never closed', "Bye now"];
    const { cells } = await open(lines(4, (i) => `${i % 2 ? "spam" : "ham"}\t${texts[i]}`));
    expect(column(cells, 1)).toEqual(texts);
  });
});

describe("commas in cells", () => {
  const read = async (cells, options, delimiter = ",") => {
    const table = await open(
      `n${delimiter}x\n${lines(cells.length, (i) => `${i}${delimiter}"${cells[i]}"`)}`,
      options,
    );
    return [column(table.cells, 1), table.notes.join()];
  };

  it("are thousands in a comma-separated file, unless a cell shows otherwise", async () => {
    expect(await read(["7,202", "950"])).toEqual([[7202, 950], expect.stringMatching('"7,202" is 7202')]);
    expect(await read(["7,202", "0,25"])).toEqual([[7.202, 0.25], expect.stringMatching("decimal marks")]);
    expect((await read(["7,202"], { decimal: "," }))[0]).toEqual([7.202]);
  });

  it("are lists where the parts are choices", async () => {
    const note = expect.stringMatching('lists, not decimals, in column "x"');
    expect(await read(["1,3", "1", "3", "3,1"])).toEqual([["1,3", 1, 3, "3,1"], note]);
    expect(await read(["1,3", "1,2,4"], {}, ";")).toEqual([["1,3", "1,2,4"], note]);
    expect((await read(["1,3"], { known: { names: ["n", "x"], categories: ["1,3"] } }))[0]).toEqual(["1,3"]);
  });

  it("are otherwise decimal marks", async () => {
    expect(await read(["1,3", "2,2", "1", "3"])).toEqual([
      [1.3, 2.2, 1, 3],
      expect.stringMatching('"1,3" is 1.3'),
    ]);
    expect(await read(["1,3", "1", "3"], {}, ";")).toEqual([[1.3, 1, 3], ""]);
  });

  it("do not change the file's other numbers when they are lists", async () => {
    const { cells } = await open('a,b\n"1,2",1.234\n1,2.345\n2,3.456\n');
    expect(column(cells, 1)).toEqual([1.234, 2.345, 3.456]);
  });
});

describe("encodings", () => {
  const latin = (text) => Buffer.from(text, "latin1");

  it("reads Windows-1252, and says so", async () => {
    const body = lines(16, (i) => `${20 + i};${i % 2 ? "Zürich" : "Genève"};\x80${i};no`);
    const { names, cells, notes } = await open(latin(`âge;ville;prix;label\n${body}`));
    expect([names[0], cells[1]]).toEqual(["âge", [21, "Zürich", 1, "no"]]);
    expect(notes).toEqual([expect.stringMatching("read as windows-1252")]);
  });

  it("reads it where the only sign is in the header, or far down", async () => {
    expect((await open(latin(`°C,µg\n${lines(30, (i) => `${i},1`)}`))).names).toEqual(["°C", "µg"]);
    const { cells } = await open(latin(`n,label\n${"1,no\n".repeat(15_000)}2,café\n`));
    expect(cells.at(-1)).toEqual([2, "café"]);
  });

  it("reads what chardet names", async () => {
    const tokyo = "\x93\x8c\x8b\x9e\x82\xcc\x82\xa8\x93\x58";
    expect((await open(latin(`n,label\n${lines(30, (i) => `${i},${tokyo}`)}`))).cells[0][1]).toBe(
      "東京のお店",
    );
  });

  it("takes the charset that is given, and refuses a wrong one", async () => {
    const file = latin("n,label\n1,a\n2,\xa3\xf3d\x9f\n");
    expect(await open(file, { charset: "cp1250" })).toMatchObject({
      cells: [
        [1, "a"],
        [2, "Łódź"],
      ],
      notes: [],
    });
    expect((await open(Buffer.from("n,b\n1,é\n", "utf16le"), { charset: "utf-16le" })).cells).toEqual([
      [1, "é"],
    ]);
    await expect(open(file, { charset: "utf8" })).rejects.toThrow("line 3: it is not utf-8 text");
    await expect(open(file, { charset: "klingon" })).rejects.toThrow('"klingon" is not a known encoding');
  });
});
