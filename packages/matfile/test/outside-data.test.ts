import { readdirSync, readFileSync } from "node:fs";
import { hasTestData, testData } from "@tenfold/config/testing";
import { describe, expect, it } from "vitest";
import { readMat } from "../src/index.js";
import { contents } from "./helpers.js";

const read = (...path) => readMat(readFileSync(testData(...path)));
const sum = ({ data }) => data.reduce((total, value) => total + value, 0);
const matFiles = (...path) =>
  readdirSync(testData(...path), { recursive: true }).filter((name) => name.endsWith(".mat"));

describe.skipIf(!hasTestData)("files from MATLAB, SciPy and the course", () => {
  it("refuses only complex numbers, functions, objects and Octave's binary format", async () => {
    const names = matFiles("mat").filter((name) => !name.endsWith("octave-binary.mat"));
    expect(names.length).toBeGreaterThan(150);
    for (const name of names) {
      for (const { reason } of (await read("mat", name)).refused)
        expect(reason, name).toMatch(/complex|function|object/);
    }
  });

  it.each([
    [
      "testmatrix",
      [
        [1, 2, 3, 4, 5],
        [2, 0, 0, 0, 0],
        [3, 0, 0, 0, 0],
      ],
    ],
    [
      "testsparse",
      [
        [1, 2, 3, 4, 5],
        [2, 0, 0, 0, 0],
        [3, 0, 0, 0, 0],
      ],
    ],
    ["testminus", [[-1]]],
    ["test3dmatrix", [1, 2].map((i) => [0, 2, 4].map((j) => [0, 6, 12, 18].map((k) => i + j + k)))],
    ["teststringarray", ["one", "two", "three"]],
  ])("reads %s from every version and byte order", async (variable, wanted) => {
    const names = matFiles("mat", "scipy").filter((name) => name.startsWith(`${variable}_`));
    expect(names.length).toBeGreaterThan(3);
    for (const name of names)
      expect(contents(await read("mat", "scipy", name)), name).toEqual({ [variable]: wanted });
  });

  it.each(["array", "cell", "logical", "simple", "sparse", "struct"])(
    "reads the same %s from v6, v7 and v7.3",
    async (name) => {
      const [v6, ...later] = await Promise.all(
        ["v6", "v7", "v7.3"].map((version) => read("mat", "matjl", version, `${name}.mat`)),
      );
      for (const file of later) expect(contents(file)).toEqual(contents(v6));
    },
  );

  it("reads the course's digits and spam", async () => {
    const [X, y] = (await read("course", "ex3data1.mat")).variables.map(({ tensor }) => tensor);
    expect([X.shape, y.shape, sum(y)]).toEqual([[5000, 400], [5000, 1], 27_500]);
    expect(sum(X)).toBeNear(262678.26015968, 1e-12);
    expect((await read("course", "spamTest.mat")).variables.map(({ tensor }) => sum(tensor))).toEqual([
      103_379, 308,
    ]);
  });
});
