// The detector gives one row of scores for each square cell of its input. A line of writing has a centre line, and its
// core is the cells that lie on it. Each of those describes the line as it looks from there.

/** A cell's side, in pixels of the input. */
export const CELL = 8;
/** The height of writing, in pixels, that the detector knows best. It finds from half of this to twice. */
export const USUAL_HEIGHT = 22;
/** Ends that are further than this many heights away are given as this far. */
export const FARTHEST_END = 1.5;

export const CHANNEL = {
  /** The log-odds that the cell is in the core of a number or of handwriting. Printed words are not. */
  core: 0,
  /** The log-odds that it is in writing that runs up or down the image. */
  sideways: 1,
  /** The log-odds, within a core, that the writing is no number, and that it is light on dark. */
  word: 2,
  light: 3,
  /** ln(height / USUAL_HEIGHT). */
  height: 4,
  /** In heights: how far the cell's centre is below the centre line, past the line's start, and before its end. */
  below: 5,
  start: 6,
  end: 7,
  /** Of the line, clockwise, in radians. */
  angle: 8,
} as const;

export const CHANNELS = Object.keys(CHANNEL).length;
