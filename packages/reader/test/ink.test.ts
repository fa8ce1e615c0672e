import { afterAll, expect, it } from "vitest";
import { createReader } from "../src/index.js";
import { Sheet } from "./sheet.js";

const reader = await createReader({ threads: 1 });
afterAll(() => reader.dispose());

const written = (text, width = 420) => new Sheet(width, 160).write(text, 100, 60, 40);
const ring = Array.from({ length: 122 }, (_, i) =>
  i % 2 ? 80 + 38 * Math.sin((i - 1) / 19) : 146 + 72 * Math.cos(i / 19),
);

it.each([
  ["a time", "20:35", () => written("20:35")],
  ["brackets", "(386)", () => written("(386)")],
  ["a ring", "528", () => written("528").stroke(ring, 2.5)],
  ["a leading point", ".75", () => written(".75")],
  ["a faint point", "3.25", () => written("3").write("25", 150, 60, 40).dot(138, 98, 2.2, 160)],
  ["raised cents", "48.50", () => written("48").write("50", 172, 58, 21, { pen: 2.5 })],
  [
    "the sides of a cell",
    "253",
    () =>
      new Sheet(150, 64).write("253", 22, 10, 40).stroke([142, 0, 142, 64], 4).stroke([0, 59, 150, 59], 4),
  ],
])("accepts a number with %s", async (_, text, draw) => {
  const lines = await reader.read(draw());
  expect(lines).toMatchObject([{ text, accepted: true }]);
  expect(lines[0]).not.toHaveProperty("doubt");
});

it.each([
  ["struck-out", () => written("3582").stroke([90, 82, 238, 78], 2.5)],
  ["struck-out", () => written("3582").stroke([130, 102, 162, 58], 3).stroke([130, 58, 162, 102], 3)],
  ["fading", () => written("358").write("2", 202, 60, 40, { ink: 215 })],
  ["cut-off", () => written("3528", 214)],
])("doubts writing that is %s (%#)", async (doubt, draw) => {
  expect(await reader.read(draw())).toMatchObject([{ accepted: false, doubt }]);
});

it.each([1, 2, 3])(
  "reads a page after %i quarter turns, and boxes its lines where they lie",
  async (turns) => {
    let page = new Sheet(400, 240).write("47253", 60, 40, 40).write("3724", 60, 140, 40);
    let centre = [140, 60];
    for (let turn = 0; turn < turns; turn++)
      [centre, page] = [[page.height - centre[1], centre[0]], page.turned()];
    const lines = await reader.read(page);
    expect(lines.map(({ text }) => text)).toEqual(["47253", "3724"]);
    const { x, y, width, height } = lines[0].box;
    expect([x + width / 2, y + height / 2]).toBeNear(centre, 8);
  },
);

it("reads a line whole where it crosses from one of the detector's tiles to the next", async () => {
  const sheet = new Sheet(2200, 200).write("3052847", 1050, 90, 14, { pen: 1.6 });
  expect(await reader.read(sheet)).toMatchObject([{ text: "3052847" }]);
});

it("reports a long row of numbers, however little it trusts the whole", async () => {
  const sheet = new Sheet(2000, 200).write("52", 40, 30, 24).write("20583 47362 ".repeat(7), 40, 120, 24);
  sheet.stroke([650, 120, 664, 144, 678, 120, 692, 144, 706, 120], 2);
  const [, row] = await reader.read(sheet);
  expect(row.digits.length).toBeGreaterThan(60);
  expect(row.accepted).toBe(false);
});
