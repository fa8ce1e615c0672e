export type Point = readonly [x: number, y: number];

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Strokes on a pad, in the pixels that it had when the first one began. */
export interface Drawing extends Size {
  readonly strokes: readonly (readonly Point[])[];
}

/** A thinner pen on a small pad, where people write smaller. */
export const penWidth = ({ width }: Size): number => Math.min(7, 2.5 + width / 160);

/** SVG path data that curves through the middle of each step, which smooths a pointer's corners. */
export function toPath({ strokes }: Drawing): string {
  const curves = strokes.flatMap((points) =>
    points.map(([x, y], i) => {
      const [nextX, nextY] = points[i + 1] ?? [x, y];
      // A stroke of no length would leave no dot on a canvas.
      const start = i === 0 ? `M${x - 0.1} ${y}L${x} ${y}` : "";
      return `${start}Q${x} ${y} ${(x + nextX) / 2} ${(y + nextY) / 2}`;
    }),
  );
  return curves.join("");
}
