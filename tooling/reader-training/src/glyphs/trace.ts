import type { Glyph, Scan, Stroke } from "./glyph.js";
import { thin } from "./thin.js";

/** Digits are traced at this height, whatever their own. */
const HEIGHT = 40;
const BORDER = 3;
const POINT_SPACING = 4;

/** Recovers the pen's path from a scanned digit, so that it can be redrawn with any pen, size and slant. */
export function trace(pixels: Uint8Array, size: number): Glyph {
  const { scan, inkWidth } = locate(pixels, size);
  const step = scan.height / HEIGHT;
  const width = Math.ceil(inkWidth / step) + 2 * BORDER;
  const mask = new Uint8Array(width * (HEIGHT + 2 * BORDER));
  // Faint, thin pens break up at the level that keeps the loops of bold ones open.
  const level = scan.darkest * (size > 32 ? 0.3 : 0.45);
  let area = 0;
  for (let y = 1; y < HEIGHT + 2 * BORDER - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      const ink = inkAt(scan, scan.left + (x + 0.5 - BORDER) * step, scan.top + (y + 0.5 - BORDER) * step);
      if (ink > level) area += mask[y * width + x] = 1;
    }
  }
  const skeleton = thin(mask, width);
  scan.thickness = area / Math.max(1, skeleton.length) / HEIGHT;
  const strokes = paths(mask, width, skeleton).map((path) => toStroke(path, width));
  return { strokes: strokes.length > 0 ? strokes : [[0, 0, 0, 1]], scan };
}

/** The scan's ink at a point, where pixel centres lie at the halves. */
export function inkAt({ pixels, size }: Scan, x: number, y: number): number {
  const column = Math.floor(x - 0.5);
  const row = Math.floor(y - 0.5);
  if (column < -1 || row < -1 || column >= size || row >= size) return 0;
  const right = x - 0.5 - column;
  const down = y - 0.5 - row;
  const i = row * size + column;
  const before = column >= 0 ? 1 - right : 0;
  const after = column + 1 < size ? right : 0;
  const upper = row < 0 ? 0 : (before && before * pixels[i]) + (after && after * pixels[i + 1]);
  const lower =
    row + 1 >= size ? 0 : (before && before * pixels[i + size]) + (after && after * pixels[i + size + 1]);
  return upper + down * (lower - upper);
}

function locate(pixels: Uint8Array, size: number): { scan: Scan; inkWidth: number } {
  let [darkest, left, right, top, bottom] = [1, size, 0, size, 0];
  for (let i = 0; i < pixels.length; i++) darkest = Math.max(darkest, pixels[i]);
  for (let i = 0; i < pixels.length; i++) {
    if (pixels[i] < 0.35 * darkest) continue;
    left = Math.min(left, i % size);
    right = Math.max(right, (i % size) + 1);
    top = Math.min(top, Math.floor(i / size));
    bottom = Math.floor(i / size) + 1;
  }
  const height = Math.max(4, bottom - top);
  return {
    scan: { pixels, size, left, top, height, darkest, thickness: 0 },
    inkWidth: Math.max(1, right - left),
  };
}

/** The skeleton's runs of pixels between ends and junctions, without the short spurs that thinning leaves. */
function paths(mask: Uint8Array, width: number, skeleton: number[]): number[][] {
  const links = new Map(skeleton.map((i) => [i, neighbours(mask, width, i)]));
  const linksOf = (i: number): number[] => links.get(i) ?? [];
  const degree = new Map(skeleton.map((i) => [i, linksOf(i).length]));
  const found: number[][] = [];
  for (const start of [...skeleton.filter((i) => degree.get(i) !== 2), ...skeleton]) {
    while (linksOf(start).length > 0) {
      const path = [start];
      let at = start;
      do {
        const [next] = linksOf(at).splice(0, 1);
        linksOf(next).splice(linksOf(next).indexOf(at), 1);
        path.push((at = next));
      } while (degree.get(at) === 2 && linksOf(at).length > 0);
      const hasLooseEnd = degree.get(start) === 1 || degree.get(at) === 1;
      if (path.length > 3 || !hasLooseEnd) found.push(path);
    }
  }
  return found;
}

function neighbours(mask: Uint8Array, width: number, i: number): number[] {
  const found = [i - width, i - 1, i + 1, i + width].filter((j) => mask[j]);
  for (const dy of [-width, width]) {
    for (const dx of [-1, 1])
      if (mask[i + dy + dx] && !mask[i + dy] && !mask[i + dx]) found.push(i + dy + dx);
  }
  return found;
}

/** Averages away the pixel staircase, and keeps the ends where they are. */
function toStroke(path: number[], width: number): Stroke {
  const last = path.length - 1;
  const segments = Math.max(1, Math.round(last / POINT_SPACING));
  const stroke: Stroke = [];
  for (let point = 0; point <= segments; point++) {
    const middle = Math.round((point * last) / segments);
    const reach = Math.min(1, middle, last - middle);
    let [x, y] = [0, 0];
    for (let i = middle - reach; i <= middle + reach; i++) {
      x += path[i] % width;
      y += Math.floor(path[i] / width);
    }
    stroke.push((x / (2 * reach + 1) + 0.5 - BORDER) / HEIGHT, (y / (2 * reach + 1) + 0.5 - BORDER) / HEIGHT);
  }
  return stroke;
}
