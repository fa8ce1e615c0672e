import { Random } from "@tenfold/tensor-core";

// Each digit's strokes as x, y pairs, one unit high.
// prettier-ignore
const STROKES = {
  0: [[0.3, 0, 0.08, 0.12, 0, 0.5, 0.08, 0.88, 0.3, 1, 0.52, 0.88, 0.6, 0.5, 0.52, 0.12, 0.3, 0]],
  1: [[0.34, 0, 0.26, 1]],
  2: [[0.02, 0.22, 0.12, 0.03, 0.35, 0, 0.55, 0.12, 0.52, 0.42, 0, 1], [0, 1, 0.62, 0.98]],
  3: [[0.03, 0.1, 0.3, -0.02, 0.54, 0.1, 0.5, 0.38, 0.2, 0.48], [0.2, 0.48, 0.56, 0.56, 0.58, 0.88, 0.3, 1.02, 0, 0.9]],
  4: [[0.14, 0, 0, 0.6], [0, 0.6, 0.62, 0.58], [0.5, 0.1, 0.46, 1]],
  5: [[0.58, 0, 0.08, 0.02], [0.08, 0.02, 0.04, 0.44], [0.04, 0.44, 0.35, 0.36, 0.6, 0.55, 0.56, 0.9, 0.3, 1.02, 0, 0.9]],
  6: [[0.48, 0, 0.15, 0.22, -0.02, 0.65, 0.08, 0.95, 0.35, 1.02, 0.6, 0.8, 0.5, 0.52, 0.25, 0.5, 0.03, 0.7]],
  7: [[0, 0.02, 0.6, 0], [0.6, 0, 0.22, 1]],
  8: [[0.3, 0.47, 0.03, 0.28, 0.08, 0.04, 0.3, 0, 0.55, 0.08, 0.5, 0.32, 0.02, 0.66, 0.06, 0.93, 0.3, 1, 0.56, 0.93, 0.58, 0.66, 0.3, 0.47]],
  9: [[0.55, 0.15, 0.35, -0.02, 0.08, 0.05, -0.02, 0.32, 0.2, 0.52, 0.5, 0.38, 0.56, 0.12], [0.56, 0.12, 0.5, 1]],
  ":": [[0.08, 0.33, 0.1, 0.36], [0.08, 0.83, 0.1, 0.86]],
  "(": [[0.5, -0.15, 0.25, 0.2, 0.25, 0.8, 0.5, 1.15]],
  ")": [[0.05, -0.15, 0.3, 0.2, 0.3, 0.8, 0.05, 1.15]],
  ".": [[0.08, 0.93, 0.12, 0.95, 0.08, 0.98, 0.06, 0.94]],
};

/** Cuts a polyline's corners, which makes a curve of it. */
function rounded(points) {
  if (points.length <= 4) return points;
  const cut = points.slice(0, 2);
  for (let i = 0; i + 3 < points.length; i += 2) {
    const [x, y, nextX, nextY] = points.slice(i, i + 4);
    for (const t of [0.25, 0.75]) cut.push(x + t * (nextX - x), y + t * (nextY - y));
  }
  return [...cut, ...points.slice(-2)];
}

/** A grey image to draw test pages on. It is itself an image that the reader takes. */
export class Sheet {
  constructor(width, height, { paper = 255, angle = 0 } = {}) {
    Object.assign(this, { width, height, angle, data: new Uint8ClampedArray(width * height).fill(paper) });
  }

  /** Draws a polyline, turned by the sheet's angle about its centre. */
  stroke(points, pen = 2, ink = 30) {
    const [cos, sin, cx, cy] = [Math.cos(this.angle), Math.sin(this.angle), this.width / 2, this.height / 2];
    const turn = (x, y) => [cx + (x - cx) * cos - (y - cy) * sin, cy + (x - cx) * sin + (y - cy) * cos];
    for (let i = 0; i + 3 < points.length; i += 2) {
      const [[x, y], [toX, toY]] = [turn(points[i], points[i + 1]), turn(points[i + 2], points[i + 3])];
      const steps = Math.ceil(Math.hypot(toX - x, toY - y) / Math.max(0.5, pen / 6));
      for (let s = 0; s <= steps; s++)
        this.dot(x + ((toX - x) * s) / steps, y + ((toY - y) * s) / steps, pen / 2, ink);
    }
    return this;
  }

  dot(cx, cy, radius, ink) {
    for (let y = Math.max(0, Math.floor(cy - radius)); y <= Math.min(this.height - 1, cy + radius + 1); y++) {
      for (
        let x = Math.max(0, Math.floor(cx - radius));
        x <= Math.min(this.width - 1, cx + radius + 1);
        x++
      ) {
        const cover = Math.min(1, radius + 0.5 - Math.hypot(x - cx, y - cy));
        this.data[y * this.width + x] = Math.min(this.data[y * this.width + x], 255 - cover * (255 - ink));
      }
    }
    return this;
  }

  /** Writes digits `size` pixels high, from their top left corner. */
  write(text, x, y, size, { pen = size / 12, ink = 30, pitch = 0.85 * size } = {}) {
    for (const character of text) {
      for (const points of STROKES[character] ?? []) {
        this.stroke(
          rounded(rounded(points)).map((v, i) => (i % 2 ? y : x) + v * size),
          pen,
          ink,
        );
      }
      x += ".:".includes(character) ? pitch / 2 : pitch;
    }
    return this;
  }

  frame({ x, y, width, height }, pen = 2, ink = 30) {
    return this.stroke([x, y, x + width, y, x + width, y + height, x, y + height, x, y], pen, ink);
  }

  ruled(spacing, { grid = false, ink = 150 } = {}) {
    const far = this.width + this.height;
    for (let at = -20 * spacing; at < far; at += spacing) {
      this.stroke([-far, at, far, at], 1.5, ink);
      if (grid) this.stroke([at, -far, at, far], 1.5, ink);
    }
    return this;
  }

  /** A copy, a quarter turn clockwise. */
  turned() {
    const { width, height, data } = this;
    return new Sheet(height, width).map((_, x, y) => data[(height - 1 - x) * width + y]);
  }

  /** Replaces each pixel with `change(level, x, y)`. */
  map(change) {
    this.data = this.data.map((level, i) => change(level, i % this.width, Math.floor(i / this.width)));
    return this;
  }

  noisy(amplitude, seed = 1) {
    const random = new Random(seed);
    return this.map((level) => level + amplitude * (random.next() + random.next() - 1));
  }

  /** The sheet as RGBA of one colour, with the writing only in the alpha channel. */
  inAlpha(colour) {
    const data = new Uint8ClampedArray(4 * this.data.length).fill(colour);
    this.data.forEach((level, i) => (data[4 * i + 3] = 255 - level));
    return { data, width: this.width, height: this.height };
  }
}
