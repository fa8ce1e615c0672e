import { describe, expect, it } from "vitest";
import { toCsv } from "../src/csv.js";
import { costCurve } from "../src/terminal/cost-curve.js";
import { drawDots, pictureOf } from "../src/terminal/pictures.js";
import { printable } from "../src/terminal/text.js";
import { tenfold } from "./tenfold.js";

describe.concurrent("exit codes", () => {
  it.each([
    [["--help"], 0, ""],
    [["trian"], 2, "Did you mean train?"],
    [["train", "course", "--threads", "0"], 2, "Give a whole number"],
    [["train", "course", "--epochs", "3"], 2, "--epochs needs --model mlp"],
    [["train", "absent\x1b[2J.csv"], 1, "absent\\u001b[2J.csv"],
  ])("%j gives %i", async (args, code, message) => {
    expect(await tenfold(...args)).toMatchObject({ code, stderr: expect.stringContaining(message) });
  });
});

describe("users' text", () => {
  it("cannot steer a terminal", () => {
    expect(printable("é\x1b]0;x\x07\n\x9b\u202e")).toBe("é\\u001b]0;x\\u0007\\u000a\\u009b\\u202e");
  });

  it("stays text in a spreadsheet, while numbers stay numbers", () => {
    expect(toCsv([["=1+1", "@a", "-x", -1, 'a,"b"']])).toBe(`"'=1+1","'@a","'-x",-1,"a,""b"""\n`);
  });
});

describe("drawing", () => {
  it("shows a picture upright, whichever way it was unrolled", () => {
    const letterL = (values, order) =>
      drawDots(pictureOf(Uint8Array.from(values), { width: 2, height: 4, order }));
    expect(letterL([1, 1, 1, 1, 0, 0, 0, 1], "columns")).toEqual(["⣇"]);
    expect(letterL([1, 0, 1, 0, 1, 0, 1, 1], "rows")).toEqual(["⣇"]);
  });

  it("plots a cost from its highest value to its lowest, and nothing for a flat one", () => {
    const lines = costCurve([8, 2, 0.5]);
    expect([lines[0], lines.at(-2), lines.at(-1)]).toEqual([
      expect.stringMatching(/^ +8 .*[^⠀]⠀+\S{0,5}$/),
      expect.stringMatching(/^0\.5 /),
      expect.stringContaining("3 iterations, log scale"),
    ]);
    expect(costCurve([1, 1])).toEqual([]);
  });
});
