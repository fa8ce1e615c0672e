import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { scratch, tenfold } from "./tenfold.js";

const file = scratch();

describe.concurrent("tenfold show", () => {
  it("prints predictions without waiting for a key, where input is not a terminal", async () => {
    const { code, stdout } = await tenfold(
      "show",
      "course",
      "--model",
      "course",
      "--count",
      "12",
      "--seed",
      "1",
    );
    const predictions = [...stdout.matchAll(/(\d+) \([\d.]+%\) ✓/g)].map((match) => Number(match[1]));
    const rows = [...stdout.matchAll(/row (\d+)/g)].map((match) => Number(match[1]));
    // The course's digits are sorted, 500 of each from 0.
    expect(predictions).toEqual(rows.map((row) => Math.floor((row - 1) / 500)));
    expect([code, predictions.length, predictions.includes(0)]).toEqual([0, 12, true]);
  });

  it("writes eigen-digits as a PNG", async () => {
    const { stdout } = await tenfold("show", "course", "--components", "2", "--out", file("eigen.png"));
    expect(stdout).toContain("1: 11.1% of variance");
    const { width, height } = await sharp(file("eigen.png")).metadata();
    expect(width / height).toBe(43 / 22);
  });
});
