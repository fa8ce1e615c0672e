import {
  CELL,
  CHANNEL,
  CHANNELS,
  FARTHEST_END,
  USUAL_HEIGHT,
} from "../../../../packages/reader/src/detect/channels.js";
import type { Scene } from "../scenes/scene.js";
import type { Placed } from "../scenes/sheet.js";

// Heights in pixels. Writing within the first range must be found, and outside the second must not be.
const SOUGHT = [9.5, 46];
const TOLERATED = [7, 62];

/** What the detector should give for each cell of a scene, as `CHANNEL` describes it. NaN stands for "anything". */
export function targetsOf({ image, lines, light }: Scene): Float32Array {
  const [columns, rows] = [image.width / CELL, image.height / CELL];
  const targets = new Float32Array(rows * columns * CHANNELS).fill(NaN);
  const seen = lines.filter(({ height }) => height > TOLERATED[0] && height < TOLERATED[1]);
  for (let cell = 0; cell < rows * columns; cell++) {
    const target = targets.subarray(cell * CHANNELS, (cell + 1) * CHANNELS);
    target[CHANNEL.core] = target[CHANNEL.sideways] = 0;
    const [x, y] = [((cell % columns) + 0.5) * CELL, (Math.floor(cell / columns) + 0.5) * CELL];
    const view = nearest(seen, x, y);
    if (!view) continue;
    const { line, along, below } = view;
    const { width, height, angle, label } = line;
    const middle = y - below * Math.cos(angle);
    const shown = 0.5 + Math.min(middle, image.height - middle) / height;
    if (shown < 0.45 || line.isVisible?.(x, y) === false) continue;
    const isCore =
      Math.abs(below) <= Math.max(0.53 * CELL, 0.22 * height) &&
      Math.abs(along) <= Math.max(width, CELL) / 2 + 1;
    const isSought = isCore && shown > 0.7 && height >= SOUGHT[0] && height <= SOUGHT[1];
    if (Math.abs(Math.sin(angle)) > Math.SQRT1_2) {
      // A digit or two on their side may well be others that are upright.
      const isLong = width > 1.5 * height;
      target[CHANNEL.sideways] = isSought && isLong ? 1 : NaN;
      if (!isLong) target[CHANNEL.core] = NaN;
      continue;
    }
    const facing = Math.sign(Math.cos(angle));
    target[CHANNEL.core] = isSought ? 1 : NaN;
    target[CHANNEL.word] = facing > 0 ? Number(!/[\d!½]/.test(label)) : NaN;
    target[CHANNEL.light] = Number(light);
    target[CHANNEL.height] = Math.log(height / USUAL_HEIGHT);
    target[CHANNEL.below] = (facing * below) / height;
    target[CHANNEL.start] = Math.min(FARTHEST_END, (width / 2 + facing * along) / height);
    target[CHANNEL.end] = Math.min(FARTHEST_END, (width / 2 - facing * along) / height);
    target[CHANNEL.angle] = Math.atan(Math.tan(angle));
  }
  return targets;
}

/** The line whose centre line is nearest to a point, if the point is in or beside its core, and the point in its axes. */
function nearest(
  lines: readonly Placed[],
  x: number,
  y: number,
): { line: Placed; along: number; below: number } | undefined {
  let best: ReturnType<typeof nearest>;
  for (const line of lines) {
    const [cos, sin] = [Math.cos(line.angle), Math.sin(line.angle)];
    const along = (x - line.x) * cos + (y - line.y) * sin;
    const below = (y - line.y) * cos - (x - line.x) * sin;
    const isNear =
      Math.abs(along) < line.width / 2 + 0.7 * CELL &&
      Math.abs(below) < Math.max(0.8 * CELL, 0.4 * line.height);
    if (isNear && !(best && Math.abs(best.below) < Math.abs(below))) best = { line, along, below };
  }
  return best;
}
