import fc from "fast-check";
import { expect, it } from "vitest";
import { putPlane, takePlane, withPasses } from "../src/passes.js";

const pass = (name, plane, radius) =>
  withPasses((passes) => takePlane(passes[name](putPlane(plane), radius, radius)));

const planes = fc
  .tuple(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 12 }))
  .chain(([width, height]) =>
    fc
      .uint8Array({ minLength: width * height, maxLength: width * height })
      .map((data) => ({ data, width, height })),
  );

function overSquares(choose, { data, width, height }, radius) {
  const isNear = (i, j) =>
    Math.abs((i % width) - (j % width)) <= radius &&
    Math.abs(Math.floor(i / width) - Math.floor(j / width)) <= radius;
  return { data: data.map((_, i) => choose(...data.filter((_, j) => isNear(i, j)))), width, height };
}

it("dilates and closes as the definitions say", () => {
  fc.assert(
    fc.property(planes, fc.integer({ min: 0, max: 14 }), (plane, radius) => {
      const dilated = overSquares(Math.max, plane, radius);
      expect(pass("dilate", plane, radius)).toEqual(dilated);
      expect(pass("close", plane, radius)).toEqual(overSquares(Math.min, dilated, radius));
    }),
  );
});
