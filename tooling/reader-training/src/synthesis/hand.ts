import type { Chance } from "../chance.js";
import type { Font } from "../glyphs/fonts.js";
import type { Writers } from "../glyphs/writers.js";

/** The habits that hold for one line of writing. Lengths are in digit heights. */
export interface Hand {
  /** The source of each digit's shape. */
  writers: () => Writers;
  /** Whether scans are stamped as they are, and not redrawn with a pen. */
  stamped: boolean;
  slant: number;
  stretch: number;
  gap: number;
  /** The distance between the middles of boxes, when each digit has one. */
  pitch?: number;
  slope: number;
  /** How much the size changes from one digit to the next, as when writing tails off. */
  drift: number;
  zeroSize: number;
  firstSize: number;
  /** From 0 for the neatest hand to about 1.5. */
  untidiness: number;
  /** The chance that the pen stays down between digits, and between zeros. */
  joins: number;
  zeroJoins: number;
  /** The least gap beside a slash, which in a date often leans over its neighbours. */
  slashGap: number;
  /** The source of letters. Without one they are drawn from outlines. */
  script?: Font;
}

/** Where shapes come from, each with its weight: for redrawing, and for stamping. */
export interface Sources {
  redrawn: readonly (readonly [number, Writers])[];
  stamped: readonly (readonly [number, Writers])[];
  /** Handwriting fonts, for words. */
  scripts: readonly Font[];
  typefaces: readonly Font[];
}

export function anyHand(text: string, sources: Sources, chance: Chance): Hand {
  const single = text.length === 1;
  const stamped = /^[^']*\d[^']*$/.test(text) && chance.happens(single ? 0.75 : 0.14);
  const choices = stamped ? sources.stamped : sources.redrawn;
  const usual = chance.weighted(choices);
  const boxed = /[X@]/.test(text) || (/^\d+$/.test(text) && chance.happens(single ? 0.04 : 0.16));
  const cursive = !stamped && chance.happens(/a/.test(text) ? 0.5 : 0.1);
  return {
    writers: () => (stamped || chance.happens(0.5) ? usual : chance.weighted(choices)),
    stamped,
    slashGap: chance.uniform(-0.15, 0.15),
    script: sources.scripts.length > 0 && chance.happens(0.75) ? chance.pick(sources.scripts) : undefined,
    slant:
      stamped || boxed
        ? chance.spread(0.12)
        : chance.happens(0.25)
          ? chance.uniform(0.25, 0.85)
          : 0.08 + chance.spread(0.15),
    stretch: stamped
      ? Math.exp(chance.spread(0.13))
      : Math.exp(boxed ? chance.spread(0.16) - 0.05 : 0.12 + chance.spread(0.24)),
    gap: chance.weighted([
      [stamped ? 1.5 : 3, chance.uniform(-0.03, 0.1)],
      [6, chance.uniform(0.1, 0.3)],
      [2, chance.uniform(0.3, 0.55)],
      [/^[\d-]{2,8}$/.test(text) ? 1 : 0, chance.uniform(0.55, 1)],
    ]),
    pitch: boxed ? chance.uniform(0.85, 1.5) : undefined,
    slope: boxed ? 0 : chance.spread(0.03),
    drift: chance.happens(0.25) && !boxed ? chance.uniform(0.91, 1.03) : 1,
    zeroSize: chance.happens(0.35) ? chance.uniform(0.55, 0.9) : 1,
    firstSize: !boxed && chance.happens(0.12) ? chance.uniform(1.15, 1.6) : 1,
    untidiness: chance.uniform(0.3, stamped ? 1 : 1.45),
    joins: cursive && !boxed ? (/a/.test(text) ? 0.9 : 0.4) : 0,
    zeroJoins: !stamped && !boxed && chance.happens(0.35) ? 0.85 : 0,
  };
}
