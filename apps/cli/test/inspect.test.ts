import { writeMat } from "@tenfold/matfile";
import { describe, expect, it } from "vitest";
import { scratch, tenfold } from "./tenfold.js";

const file = scratch();

describe.concurrent("tenfold inspect", () => {
  it("gives X and y for a table", async () => {
    const table = file("a.csv", "label,a,b,c\n1,0.5,2,9\n0,3,4,9\n");
    expect((await tenfold("inspect", table, "--ignore", "c", "--json")).json().variables).toMatchObject([
      { name: "X", shape: [2, 2], dtype: "float64", sum: 9.5 },
      { name: "y", shape: [2], sum: 1 },
    ]);
  });

  it("lists a table's columns even where its label is unclear", async () => {
    expect(await tenfold("inspect", file("b.csv", "a,b\n0,1\n1,0\n0,0\n1,1\n"))).toMatchObject({
      stdout: expect.stringMatching(/X +4×2.*1 +a +number +0 +standardised/s),
      stderr: expect.stringMatching(/unclear.*--label/s),
    });
  });

  it("lists variables, and keeps their text from the terminal", async () => {
    // prettier-ignore
    const X = [[1.5, 2], [3, 4], [5, 6], [7, 8]];
    const { stdout } = await tenfold("inspect", file("c.mat", writeMat({ X, note: "\x9b2J" })));
    expect(stdout).toMatch(/X +4×2 +float64 +1.5 +8 +36.5\nnote +1 +text +"\\u009b2J"/);
  });
});
