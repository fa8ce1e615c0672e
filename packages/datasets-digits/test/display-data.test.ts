import { displayData } from "@tenfold/datasets-digits";
import { expect, it } from "vitest";

const draw = ({ data, width }) =>
  [...data]
    .map((grey) => ({ 0: ".", 128: "-", 255: "#" })[grey])
    .join("")
    .match(new RegExp(`.{${width}}`, "g"));

it("draws a picture upright, whichever way it was unrolled", () => {
  const letterL = ["....", ".#-.", ".#-.", ".##.", "...."];
  expect(draw(displayData([1, 1, 1, 0, 0, 1], 2))).toEqual(letterL);
  expect(draw(displayData([1, 0, 1, 0, 1, 1], 2, { order: "rows" }))).toEqual(letterL);
});

it("lays pictures out in a grid, each at its own full contrast", () => {
  expect(draw(displayData([[5], [-0.1], [0]]))).toEqual([".....", ".#...", ".....", ".-...", "....."]);
  expect(draw(displayData([[5], [0], [2]], 1, { columns: 3, shading: "ink" }))[1]).toBe(".#...#.");
});

it("refuses rows that are not pictures", () => {
  expect(() => displayData([[1, 2, 3, 4, 5]])).toThrow("1 rows of 5 values are not pictures 2 pixels wide");
  expect(() => displayData([[NaN]])).toThrow("NaN");
});
