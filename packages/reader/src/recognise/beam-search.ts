import { ALPHABET, BLANK, GAP, isDigit } from "./alphabet.js";

/** A text that the frames may spell, without its gaps. */
export interface Hypothesis {
  text: string;
  /** The frame at which each of its characters stands. */
  frames: number[];
  probability: number;
}

/** A node in the tree of texts, with the paths that spell it so far, split by whether they end on a blank. */
class Prefix {
  readonly children: (Prefix | undefined)[] = [];
  readonly digits: number;
  frame = 0;
  onBlank = 0;
  onSymbol = 0;
  /** The paths that reach it from its parent in the present frame. */
  arriving = 0;
  inBeam = false;

  constructor(
    readonly symbol: number,
    readonly parent?: Prefix,
  ) {
    this.digits = (parent?.digits ?? 0) + Number(isDigit(symbol));
  }

  get total(): number {
    return this.onBlank + this.onSymbol;
  }
}

const BEAM = 12;
/** Paths this much less likely than the best prefix are dropped. */
const NEGLIGIBLE = 1e-4;

/**
 * The likeliest texts, each with the sum over its CTC paths (prefix beam search).
 * `probabilities` holds a row of classes for each frame. With `digits`, texts of that many digits are kept even
 * when they are unlikely.
 */
export function beamSearch(probabilities: ArrayLike<number>, digits?: number): Hypothesis[] {
  let beam = [Object.assign(new Prefix(BLANK), { onBlank: 1, inBeam: true })];
  for (let frame = 0, row = 0; row < probabilities.length; frame++, row += ALPHABET.length) {
    const known = beam.length;
    const least = beam[0].total * NEGLIGIBLE;
    for (let symbol = 1; symbol < ALPHABET.length; symbol++) {
      const probability = probabilities[row + symbol];
      if (symbol === GAP || probability < (digits === undefined ? NEGLIGIBLE : NEGLIGIBLE ** 2)) continue;
      for (let i = 0; i < known; i++) {
        const prefix = beam[i];
        // The same symbol twice running is one symbol, unless a blank comes between.
        const gain = probability * (symbol === prefix.symbol ? prefix.onBlank : prefix.total);
        if (gain === 0 || (gain < least && digits === undefined)) continue;
        const child = (prefix.children[symbol] ??= new Prefix(symbol, prefix));
        child.arriving = gain;
        if (gain > child.total) child.frame = frame;
        if (!child.inBeam) beam.push(child);
      }
    }
    const blank = probabilities[row + BLANK] + probabilities[row + GAP];
    for (const prefix of beam) {
      prefix.onBlank = prefix.total * blank;
      prefix.onSymbol = prefix.onSymbol * probabilities[row + prefix.symbol] + prefix.arriving;
      prefix.arriving = 0;
    }
    beam = prune(beam, digits);
  }
  return beam.map(toHypothesis);
}

function prune(prefixes: Prefix[], digits = -1): Prefix[] {
  prefixes.sort((a, b) => b.total - a.total);
  const least = prefixes[0].total * NEGLIGIBLE;
  const seen: number[] = [];
  return prefixes.filter((prefix, rank) => {
    const needed = prefix.digits <= digits && (seen[prefix.digits] = (seen[prefix.digits] ?? 0) + 1) <= 3;
    prefix.inBeam = needed || (rank < BEAM && prefix.total >= least);
    if (!prefix.inBeam) prefix.onBlank = prefix.onSymbol = 0;
    return prefix.inBeam;
  });
}

function toHypothesis(end: Prefix): Hypothesis {
  const frames: number[] = [];
  let text = "";
  for (let prefix = end; prefix.parent; prefix = prefix.parent) {
    text = ALPHABET[prefix.symbol] + text;
    frames.push(prefix.frame);
  }
  return { text, frames: frames.reverse(), probability: end.total };
}
