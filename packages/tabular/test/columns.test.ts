import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { spreadOf } from "../src/kinds/spread.js";
import { learnt, times } from "./rows.js";

describe("numbers", () => {
  it.each([null, undefined, NaN, "", "NA", "?", "n/a", "NULL", "None", "#DIV/0!", "-", Infinity])(
    "fill %j with the median, flag it and count it",
    async (gap) => {
      const { column, encode, notes } = await learnt([1, 2, gap, 9, gap]);
      expect(column).toMatchObject({ kind: "number", gaps: 2, fill: 2 });
      expect([column.mean, column.scale]).toBeNear([3.2, Math.sqrt(8.56)], 1e-12);
      expect([encode(gap), encode(5)]).toEqual([{ x: 2, "x is missing": 1 }, { x: 5 }]);
      expect(notes).toContain('Filled in 2 missing values: 2 in column "x".');
    },
  );

  it("fill a gap that training never had", async () =>
    expect((await learnt([1, 2, 4, 9])).encode(null)).toEqual({ x: 3 }));

  it("refuse other text, and say where it is", () =>
    expect(learnt([1.5, 2, "about 3", 4])).rejects.toThrow(
      'trainTable, row 3, column "x": "about 3" is not a number.',
    ));

  it("have the median and deviation of the plain formulas, at any offset and size", () =>
    fc.assert(
      fc.property(
        fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 40 }),
        fc.constantFrom([0, 1], [2 ** 40, 1], [0, 2 ** 900], [0, 2 ** -900]),
        (values, [offset, unit]) => {
          const { length } = values;
          const sorted = values.toSorted((a, b) => a - b);
          const mean = values.reduce((a, b) => a + b) / length;
          const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / length);
          const moved = Float64Array.from(values, (value) => offset + unit * value);
          const { fill, scale } = spreadOf(moved, Int32Array.from(values.keys()));
          expect((fill - offset) / unit).toBeNear((sorted[length >> 1] + sorted[(length - 1) >> 1]) / 2, 0);
          expect(deviation ? scale / unit : scale).toBeNear(deviation || 1, 1e-12);
        },
      ),
    ));
});

describe("categories", () => {
  it.each([
    ["leading zeros", ["00612", "90210", "00612", "7"], {}, ["7", "00612", "90210"]],
    ["the option", [10, 2, 2, 10], { categorical: ["x"] }, ["2", "10"]],
    ["booleans", [true, false, null, true], {}, ["false", "true"]],
    ["any ordinary case", ["red", "red", "RED", "Blue", "red."], {}, ["Blue", "red"]],
    ["a case that means something", ["hid", "hId", "hid", "hId"], {}, ["hId", "hid"]],
    ["NA among codes", ["NA", "EU", "AS", "AF"], {}, ["AF", "AS", "EU", "NA"]],
    ["NA among words", ["NA", "male", "female", "None"], {}, ["female", "male", "None"]],
  ])("are known by %s", async (_, cells, options, categories) =>
    expect((await learnt(cells, options)).column).toMatchObject({ kind: "category", categories }),
  );

  it("match a code that lost its zeros, but never merge two", async () => {
    const { encode } = await learnt(["00612", "007", "7", "07"]);
    expect([encode(612), encode("007"), encode(7), encode("0007")]).toEqual([
      { "x=00612": 1 },
      { "x=007": 1 },
      { "x=7": 1 },
      {},
    ]);
  });

  it("pool the rare ones, with any that are new", async () => {
    const { names, encode, notes } = await learnt([
      ...times(90, (i) => "abc"[i % 3]),
      ...times(12, (i) => `rare${i}`),
      "",
    ]);
    expect(names).toEqual(["x=a", "x=b", "x=c", "x is rare", "x is missing", "other"]);
    expect([encode("rare3"), encode("new"), encode("NA")]).toEqual([
      { "x is rare": 1 },
      { "x is rare": 1 },
      { "x is missing": 1 },
    ]);
    expect(notes).toContain('Rare categories are pooled: column "x".');
  });
});

describe("columns that describe nothing", () => {
  const shuffled = times(40, (i) => 1 + ((i * 7) % 40));

  it.each([
    ["row numbers", times(40, (i) => i + 1), "key"],
    ["shuffled row numbers", shuffled, "key"],
    ["names", times(40, (i) => `Smith, Mrs. Ada${"a".repeat(i)} Jane`), "distinct"],
    ["codes", times(40, (i) => `${7000 + i}-VH${"VEG"[i % 3]}`), "distinct"],
    ["tickets", times(40, (i) => (i % 3 ? 300_000 + 91 * i : `PC ${i}`)), "distinct"],
    ["nulls", times(40, () => null), "empty"],
  ])("are left out, and said to be: %s", async (_, cells, reason) => {
    const { column, notes } = await learnt(cells);
    expect(column).toMatchObject({ role: "ignored", reason });
    expect(notes).toMatch(/Left out .*: column "x"/);
  });

  it("do not include whole measurements, timestamps, or a column that is asked for", async () => {
    const kindOf = async (...given) => (await learnt(...given)).column.kind;
    expect(await kindOf(shuffled.map((i) => 37 * i))).toBe("number");
    expect(await kindOf(times(40, (i) => 1.7e9 + i))).toBe("number");
    expect(await kindOf(shuffled, { numeric: ["x"] })).toBe("number");
  });
});

describe("free text", () => {
  const texts = [
    "The soup was cold, cold",
    "the bread was warm today",
    "Soup and bread were late",
    "we will come back",
  ];

  it("has scikit-learn's TF-IDF weights", async () => {
    // TfidfVectorizer().fit(texts).transform(["Cold cold SOUP, a pity"])
    const features = (await learnt(texts)).encode("Cold cold SOUP, a pity");
    expect(Object.keys(features)).toEqual(['x: "cold"', 'x: "soup"']);
    expect(Object.values(features)).toBeNear([0.9303238670444788, 0.3667390112974172], 1e-12);
  });

  it("finds words in other scripts", async () =>
    expect((await learnt(["Größe зима", "好吃"], { text: ["x"] })).column.vocabulary).toEqual([
      "größe",
      "зима",
      "吃",
      "好",
    ]));

  it("is not a few answers that repeat", async () =>
    expect((await learnt(times(40, (i) => texts[i % 4]))).column.kind).toBe("category"));
});
