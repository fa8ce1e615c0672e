import type { Bounds, Scan, Stroke } from "../glyphs/glyph.js";
import { inkAt } from "../glyphs/trace.js";
import type { Affine } from "./compose.js";

export interface Pen {
  /** In pixels. */
  width: number;
  darkness: number;
  /** How much the pressure comes and goes along a stroke, from 0 to 1, and where in that cycle it starts. */
  fading?: number;
  phase?: number;
  /** How much finer the strokes across are than the strokes down, from 0 to 1. */
  nib?: number;
}

/** A layer of ink from 0 (none) to 1. Where marks overlap, the darker stays. */
export class Canvas {
  readonly data: Float32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.data = new Float32Array(height * width);
  }

  stroke(stroke: Stroke, { width, darkness, fading = 0, phase = 0, nib = 0 }: Pen): void {
    for (let i = 0; i + 3 < stroke.length; i += 2) {
      const lift = fading * (0.5 + 0.5 * Math.sin(phase + 0.23 * i)) ** 2;
      const across = (stroke[i + 2] - stroke[i]) ** 2;
      const flatness = across / (across + (stroke[i + 3] - stroke[i + 1]) ** 2 + 1);
      const radius = (width / 2) * (1 - 0.4 * lift) * (1 - nib * flatness);
      this.segment(
        stroke[i],
        stroke[i + 1],
        stroke[i + 2],
        stroke[i + 3],
        radius,
        darkness * (1 - 0.7 * lift),
      );
    }
  }

  /** Copies a scan through `map`, within `bounds`. A gamma under 1 makes it bolder. */
  stamp(scan: Scan, map: Affine, bounds: Bounds, gamma: number, darkness: number): void {
    const { data, width } = this;
    const scale = scan.height / (map.xx * map.yy - map.xy * map.yx);
    for (let y = Math.max(0, Math.floor(bounds.top)); y < Math.min(this.height, bounds.bottom); y++) {
      for (let x = Math.max(0, Math.floor(bounds.left)); x < Math.min(width, bounds.right); x++) {
        const u = x + 0.5 - map.dx;
        const v = y + 0.5 - map.dy;
        const ink =
          inkAt(
            scan,
            scan.left + scale * (map.yy * u - map.xy * v),
            scan.top + scale * (map.xx * v - map.yx * u),
          ) / scan.darkest;
        data[y * width + x] = Math.max(data[y * width + x], (darkness * ink) / (ink + gamma * (1 - ink)));
      }
    }
  }

  private segment(x0: number, y0: number, x1: number, y1: number, radius: number, darkness: number): void {
    const { data, width } = this;
    const reach = radius + 0.5;
    const dx = x1 - x0;
    const dy = y1 - y0;
    const inverse = 1 / (dx * dx + dy * dy + 1e-9);
    if (
      Math.min(Math.abs(dx), Math.abs(dy)) > 8 + radius ||
      Math.max(Math.abs(dx), Math.abs(dy)) > 64 + radius
    ) {
      // The box around a long, slanting line is mostly paper.
      this.segment(x0, y0, x0 + dx / 2, y0 + dy / 2, radius, darkness);
      return this.segment(x0 + dx / 2, y0 + dy / 2, x1, y1, radius, darkness);
    }
    const left = Math.max(0, Math.round(Math.min(x0, x1) - reach));
    const right = Math.min(width, Math.round(Math.max(x0, x1) + reach));
    const bottom = Math.min(this.height, Math.round(Math.max(y0, y1) + reach));
    for (let y = Math.max(0, Math.round(Math.min(y0, y1) - reach)); y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const u = x + 0.5 - x0;
        const v = y + 0.5 - y0;
        const projection = (u * dx + v * dy) * inverse;
        const t = projection < 0 ? 0 : projection > 1 ? 1 : projection;
        const cover = reach - Math.sqrt((u - t * dx) * (u - t * dx) + (v - t * dy) * (v - t * dy));
        const ink = cover > 1 ? darkness : cover * darkness;
        if (ink > data[y * width + x]) data[y * width + x] = ink;
      }
    }
  }
}
