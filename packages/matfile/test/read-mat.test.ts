import { gzipSync } from "node:zlib";
import { Tensor } from "@tenfold/tensor-core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readMat, writeMat } from "../src/index.js";
import { compressed, contents, fixture } from "./helpers.js";

const X = [
  [1.5, 2, 3],
  [4, 5, -6.25e-10],
];
const S = [
  [1, 0, 2],
  [0, 3, 0],
];
const COMPLEX = "it holds complex numbers";

const SHARED = {
  X,
  flags: [
    [1, 0],
    [0, 1],
    [1, 1],
  ],
  bytes: [
    [1, 2, 255],
    [4, 5, 6],
  ],
  wide: [[-5, 2 ** 53]],
  inexact: "it holds 9007199254740993, which float64 cannot hold exactly",
  half: [[Math.fround(0.1), 2]],
  cube: [1, 2].map((i) => [0, 2, 4].map((j) => [0, 6, 12, 18].map((k) => i + j + k))),
  none: [],
  odd: [[NaN, Infinity, -Infinity]],
  S,
  B: [
    [1, 1],
    [1, 1],
    [0, 1],
  ],
  steps: [[0, 0.1, 0.2, 0.3]],
  z: COMPLEX,
  note: ["café\n# name: trap"],
  names: ["setosa", "Größe"],
  "data.X": X,
  "data.inner.y": [[1], [2]],
  "runs(1).cost": [[7]],
  "runs(2).cost": [[8]],
  "mixed{1}": X,
  "mixed{2}": ["a"],
};
const TEXT_ONLY = {
  f: "it is a function handle",
  D: [
    [2, 0, 0],
    [0, 2, 0],
  ],
  P: [
    [0, 0, 1],
    [1, 0, 0],
    [0, 1, 0],
  ],
  found: [[2, 3]],
};

describe("what Octave saves", () => {
  it.each([
    ["v6.mat", SHARED],
    ["v7.mat", SHARED],
    ["hdf5.mat.gz", SHARED],
    ["text.mat", { ...SHARED, ...TEXT_ONLY }],
    ["v4.mat", { X, z: COMPLEX, word: ["hi"], S }],
    ["ascii.mat", { ascii: X }],
  ])("%s", async (name, wanted) => {
    const file = await readMat(fixture(name), name);
    expect(contents(file)).toEqual(wanted);
    if (!("none" in wanted)) return;
    const kinds = Object.fromEntries(
      file.variables.map(({ name, dtype, tensor }) => [name, `${dtype} ${tensor.dtype} ${tensor.shape}`]),
    );
    expect(kinds).toMatchObject({
      none: "float64 float64 0,3",
      flags: "bool uint8 3,2",
      wide: "int64 float64 1,2",
      half: "float32 float32 1,2",
    });
  });

  it("is read gzipped, and with Windows' line endings", async () => {
    const text = "# name: X\r\n# type: matrix\r\n# rows: 1\r\n# columns: 2\r\n 1 2.5\r\n\r\n";
    expect(contents(await readMat(gzipSync(text)))).toEqual({ X: [[1, 2.5]] });
  });

  it.each(["v4.mat", "v6.mat", "v7.mat", "text.mat"])(
    "gives an error or only right values when %s is cut",
    async (name) => {
      const bytes = fixture(name);
      const whole = contents(await readMat(bytes));
      let refusals = 0;
      for (let length = 130; length < bytes.length; length += 13) {
        const file = await readMat(bytes.subarray(0, length)).catch((error) => error);
        if (file instanceof Error) expect(file.message, `cut at ${length}`).toMatch(/truncated/);
        // A cut between two variables leaves a sound, shorter file.
        else expect(whole, `cut at ${length}`).toMatchObject(contents(file));
        refusals += file instanceof Error;
      }
      expect(refusals).toBeGreaterThan((0.8 * (bytes.length - 130)) / 13);
    },
  );

  it.each(["v4.mat", "v6.mat", "v7.mat", "text.mat"])(
    "ends in a result or a sentence when %s is damaged",
    (name) =>
      fc.assert(
        fc.asyncProperty(fc.nat(fixture(name).length - 1), fc.nat(255), async (at, byte) => {
          const file = await readMat(fixture(name).fill(byte, at, at + 1), name).catch((error) => error);
          const reasons =
            file instanceof Error
              ? [file.message.slice(name.length + 2)]
              : file.refused.map(({ reason }) => reason);
          for (const reason of reasons) expect(reason).toMatch(/^(it|its) |would pass the limit/);
        }),
        { numRuns: 50 },
      ),
  );

  it.each([
    ["Octave-1-L\0", /own binary format.*save -v7/],
    ["<html><body>Not found", /HTML page/],
    ["hello", /not a MATLAB or Octave file/],
    ["MATLAB 5.0 MAT-file", /truncated/],
    [" 1 2\n 3\n", /2 numbers in row 1 but 1 in row 2/],
  ])("names what is wrong with %j", (text, message) =>
    expect(readMat(Buffer.from(text))).rejects.toThrow(message),
  );
});

describe("writeMat", () => {
  const tensors = fc.array(fc.nat(4), { minLength: 2, maxLength: 4 }).chain((shape) => {
    const length = shape.reduce((a, b) => a * b);
    return fc.float64Array({ minLength: length, maxLength: length }).map((data) => new Tensor(data, shape));
  });

  it("writes what is read back exactly, plain or compressed", () =>
    fc.assert(
      fc.asyncProperty(
        tensors,
        fc.array(fc.string({ unit: "grapheme" }), { minLength: 1 }),
        async (A, strings) => {
          const bytes = writeMat({ A, strings });
          for (const file of [await readMat(bytes), await readMat(compressed(bytes))]) {
            expect([file.variables[0].tensor, file.texts[0].strings]).toEqual([A, strings]);
          }
        },
      ),
    ));

  it("lays a matrix out byte for byte as Octave does", () => {
    const values = Buffer.from(writeMat({ X })).subarray(-56);
    expect(fixture("v6.mat").includes(values)).toBe(true);
  });

  it("makes a column of a vector, and refuses a name that MATLAB cannot load", async () => {
    expect(contents(await readMat(writeMat({ v: [1, 2], n: 3 })))).toEqual({ v: [[1], [2]], n: [[3]] });
    expect(() => writeMat({ "all theta": 1 })).toThrow(/"all theta" is not a MATLAB name/);
  });
});

describe("level 5", () => {
  it.each([[[1031, 1043]], [[3, 400_001]]])("streams a large %j matrix", async (shape) => {
    const A = new Tensor(
      new Float64Array(shape[0] * shape[1]).map((_, i) => i % 9973),
      shape,
    );
    const bytes = writeMat({ A });
    for (const file of [bytes, compressed(bytes)]) {
      const { tensor } = (await readMat(file)).variables[0];
      expect(tensor.shape).toEqual(shape);
      expect(Buffer.from(tensor.data.buffer).equals(Buffer.from(A.data.buffer))).toBe(true);
    }
  });

  const withFirstChanged = async (change) => {
    let first = true;
    const bytes = compressed(writeMat({ bad: X, good: 1 }), (variable) =>
      first && !(first = false) ? change(variable) : variable,
    );
    return contents(await readMat(bytes));
  };

  it.each([
    ["a vast shape", (variable) => variable.fill(127, 32, 40), /would pass the limit/],
    ["a vast length", (variable) => variable.fill(255, 4, 8), /limit of 2 GiB/],
    ["a shape that its values do not fill", (variable) => variable.fill(3, 32, 33), /do not fill its shape/],
    [
      "more bytes than it says",
      (variable) => Buffer.concat([variable, Buffer.alloc(1e6)]),
      /more than its header says/,
    ],
  ])("refuses a variable with %s, and keeps the next", async (_, change, reason) => {
    expect(await withFirstChanged(change)).toEqual({ bad: expect.stringMatching(reason), good: [[1]] });
  });
});
