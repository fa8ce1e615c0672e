import { expect, it } from "vitest";
import { putLine, takeLine, withPasses } from "../src/passes.js";
import { HEIGHT, normalise, present } from "../src/recognise/input.js";
import { FIRST_VIEW } from "../src/recognise/views.js";

const image = (width, height, grey) => ({
  data: Float32Array.from({ length: width * height }, (_, i) => grey(i % width, Math.floor(i / width))),
  width,
  height,
});

it("keeps a hairline wherever it falls when shrinking", () => {
  for (let column = 40; column < 50; column++) {
    const hairline = image(100, 10, (x) => (x === column ? 0 : 255));
    const { data } = withPasses((passes) => takeLine(passes.resize(putLine(hairline), 10, 1)));
    // It is a tenth of one new pixel, and may be shared between two.
    expect(255 - Math.min(...data)).toBeGreaterThan(255 / 20);
  }
});

it("gives the same ink for faint writing in shade as for black on white", () => {
  const bars = (paper, ink) => normalise(image(96, HEIGHT, (x) => (x % 12 < 2 ? ink : paper))).data;
  const [faint, bold] = [bars(120, 80), bars(250, 10)];
  expect(Math.max(...faint.map((value, i) => Math.abs(value - bold[i])))).toBeLessThan(0.03);
});

it.each([
  [1, 1],
  [1, 500],
  [50_000, 2],
])("presents a black %i×%i image as finite ink of bounded width", (width, height) => {
  const ink = present(
    image(width, height, () => 0),
    FIRST_VIEW,
  );
  expect(ink.data.every(Number.isFinite)).toBe(true);
  expect(ink.width).toBeLessThanOrEqual(4096);
});
