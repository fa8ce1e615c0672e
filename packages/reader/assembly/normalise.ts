// From a line of grey levels to the ink that the network sees.
import { Line, newLine, newPlane, newReals, Plane } from "./buffers";
import { histogram, levelAt } from "./levels";

/** Paper is not zero, so that the network can tell it from the padding beyond the crop's edge. */
const PAPER: f32 = 0.25;
const BLOCK_WIDTH = 24;
/** Even a bold digit in a tight crop leaves a quarter of its block as paper. */
const PAPER_QUANTILE = 0.75;
const INK_QUANTILE = 0.985;
/** Fainter marks than this share of the paper's brightness are not stretched to full ink. */
const LEAST_CONTRAST = 0.06;

/** Takes shading and contrast out. */
export function normalise(line: Line): Line {
  const width = line.width;
  const paper = paperUnder(line);
  const ink = newLine(width, line.height);
  for (let y = 0; y < line.height; y++) {
    for (let x = 0; x < width; x += 4) {
      const brightness = f32x4.div(v128.load(line.address(y, x)), v128.load(paper.address(0, x)));
      v128.store(ink.address(y, x), f32x4.sub(f32x4.splat(1), brightness));
    }
  }
  const contrast = <f64>levelAt(histogram(toLevels(ink, 255), 0, width), INK_QUANTILE) / 255;
  const gain = f32x4.splat(<f32>(1 / max(LEAST_CONTRAST, contrast)));
  for (let p = ink.data, end = ink.address(ink.height, 0); p < end; p += 16) {
    const held = f32x4.pmin(f32x4.pmax(f32x4.mul(v128.load(p), gain), f32x4.splat(-0.5)), f32x4.splat(1.4));
    v128.store(p, f32x4.add(held, f32x4.splat(PAPER)));
  }
  return ink;
}

/** The line with this many rows of paper added above and below. Negative rows are cut. */
export function withMargin(line: Line, rows: i32): Line {
  if (rows <= 0) return new Line(line.width, line.height + 2 * rows, line.address(-rows, 0));
  const paper = <f32>paperLevel(toLevels(line, 1), 0, line.width);
  const padded = newLine(line.width, line.height + 2 * rows);
  for (let i = 0; i < padded.width * padded.height; i++) store<f32>(padded.address(0, i), paper);
  memory.copy(padded.address(rows, 0), line.data, 4 * line.width * line.height);
  return padded;
}

/** The whole part of `gain` times each value, held to a byte. */
function toLevels(line: Line, gain: f32): Plane {
  const levels = newPlane(line.width, line.height);
  for (let i = 0, end = levels.length; i < end; i += 4) {
    const words = i32x4.trunc_sat_f32x4_s(f32x4.mul(v128.load(line.data + 4 * i), f32x4.splat(gain)));
    const halves = i16x8.narrow_i32x4_s(words, words);
    v128.store32_lane(levels.data + i, i8x16.narrow_i16x8_u(halves, halves), 0);
  }
  return levels;
}

function paperLevel(levels: Plane, left: i32, right: i32): f64 {
  return levelAt(histogram(levels, left, right), PAPER_QUANTILE) + 0.5;
}

/** One row, with the paper's brightness in each column, interpolated between the middles of blocks of columns. */
function paperUnder(line: Line): Line {
  const width = line.width;
  const levels = toLevels(line, 1);
  const blocks = max(1, width / BLOCK_WIDTH);
  const middles = newReals(blocks);
  for (let i = 0; i < blocks; i++)
    middles[i] = paperLevel(levels, (i * width) / blocks, ((i + 1) * width) / blocks);
  const paper = newLine(width, 1);
  for (let x = 0; x < width; x++) {
    const at = max(0, min<f64>(blocks - 1, ((x + 0.5) * blocks) / width - 0.5));
    const before = middles[<i32>at];
    store<f32>(paper.address(0, x), <f32>(before + (at - floor(at)) * (middles[<i32>ceil(at)] - before)));
  }
  return paper;
}
