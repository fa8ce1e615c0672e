import { expect, it } from "vitest";
import { erase, wipe } from "../src/layout/erase.js";

const [WIDTH, HEIGHT] = [6, 5];
const ink = {
  plane: { data: new Uint8Array(WIDTH * HEIGHT).fill(9), width: WIDTH, height: HEIGHT },
  blank: 0,
};
const rows = Array.from({ length: HEIGHT }, (_, y) => y);

it.each([
  [0, [0, 0, 9, 9, 9, 9]],
  [WIDTH - 1, [9, 9, 9, 9, 0, 0]],
])("leaves the far edge alone when it takes out column %i", (x, row) => {
  const expected = Uint8Array.from(rows.flatMap(() => row));
  const rule = { standing: true, strength: 9, cuts: rows.flatMap((y) => [y, x, x, 9]) };
  expect(erase(ink, [rule]).plane.data).toEqual(expected);
  expect(wipe(ink, [{ runs: rows.flatMap((y) => [y, x, x + 1]) }]).plane.data).toEqual(expected);
});
