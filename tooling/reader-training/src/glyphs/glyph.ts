/** A path of the pen, as x and y in turn. y runs down from 0 at the top of a digit to 1 at its foot. */
export type Stroke = number[];

/** A scanned digit, ink high, and where the glyph's coordinates lie in its pixels. */
export interface Scan {
  pixels: Uint8Array;
  size: number;
  left: number;
  top: number;
  height: number;
  darkest: number;
  /** The width of its strokes, as a share of its height. */
  thickness: number;
}

export interface Glyph {
  strokes: Stroke[];
  scan?: Scan;
  /** How far the pen moves on, for a letter that has its own spacing. */
  advance?: number;
}

export interface Bounds {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export function boundsOf(strokes: readonly Stroke[]): Bounds {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const stroke of strokes) {
    for (let i = 0; i < stroke.length; i += 2) {
      left = Math.min(left, stroke[i]);
      right = Math.max(right, stroke[i]);
      top = Math.min(top, stroke[i + 1]);
      bottom = Math.max(bottom, stroke[i + 1]);
    }
  }
  return { left, right, top, bottom };
}

/** How far the strokes lean to the right, in x for each unit of height. */
export function leanOf(strokes: readonly Stroke[]): number {
  let [count, sumX, sumY, sumXY, sumYY] = [0, 0, 0, 0, 0];
  for (const stroke of strokes) {
    for (let i = 0; i < stroke.length; i += 2) {
      count++;
      sumX += stroke[i];
      sumY += stroke[i + 1];
      sumXY += stroke[i] * stroke[i + 1];
      sumYY += stroke[i + 1] ** 2;
    }
  }
  return (sumX * sumY - count * sumXY) / (count * sumYY - sumY ** 2 + 1e-6);
}
