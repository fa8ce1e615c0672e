import { ALPHABET, BLANK, GAP, isDigit } from "./alphabet.js";

/** A text that the frames may spell, without its gaps. */
export interface Hypothesis {
  text: string;
  /** The frame at which each of its characters stands. */
  frames: number[];
  probability: number;
}

/** The paths that spell one prefix so far, split by whether they end on a blank. */
interface Prefix {
  text: string;
  frames: number[];
  last: number;
  digits: number;
  onBlank: number;
  onSymbol: number;
}

const BEAM = 12;
const NEGLIGIBLE = 2e-4;

/**
 * The likeliest texts, each with the sum over its CTC paths (prefix beam search; Hannun et al., 2014).
 * `probabilities` holds a row of classes for each frame. With `digits`, texts of that many digits are kept however
 * unlikely they are.
 */
export function beamSearch(probabilities: ArrayLike<number>, digits?: number): Hypothesis[] {
  let beam: Prefix[] = [{ text: "", frames: [], last: BLANK, digits: 0, onBlank: 1, onSymbol: 0 }];
  const floor = digits === undefined ? NEGLIGIBLE : NEGLIGIBLE / 100;
  for (let frame = 0, row = 0; row < probabilities.length; frame++, row += ALPHABET.length) {
    const blank = probabilities[row + BLANK] + probabilities[row + GAP];
    const next = new Map<string, Prefix>();
    for (const prefix of beam) {
      const onSymbol = prefix.onSymbol * probabilities[row + prefix.last];
      const { text, frames, last } = prefix;
      next.set(text, { text, frames, last, digits: prefix.digits, onBlank: total(prefix) * blank, onSymbol });
    }
    for (let symbol = 1; symbol < ALPHABET.length; symbol++) {
      const probability = probabilities[row + symbol];
      if (symbol === GAP || probability < floor) continue;
      for (const prefix of beam) {
        // The same symbol twice running is one symbol, unless a blank comes between.
        const gain = probability * (symbol === prefix.last ? prefix.onBlank : total(prefix));
        const text = prefix.text + ALPHABET[symbol];
        const count = prefix.digits + Number(isDigit(symbol));
        const longer = next.get(text) ?? {
          text,
          frames: [],
          last: symbol,
          digits: count,
          onBlank: 0,
          onSymbol: 0,
        };
        if (gain > total(longer)) longer.frames = [...prefix.frames, frame];
        longer.onSymbol += gain;
        if (gain > 0) next.set(text, longer);
      }
    }
    beam = prune([...next.values()], digits);
  }
  return beam.map((prefix) => ({ text: prefix.text, frames: prefix.frames, probability: total(prefix) }));
}

const total = (prefix: Prefix): number => prefix.onBlank + prefix.onSymbol;

function prune(prefixes: Prefix[], digits = -1): Prefix[] {
  prefixes.sort((a, b) => total(b) - total(a));
  const least = total(prefixes[0]) * NEGLIGIBLE;
  const kept: number[] = [];
  return prefixes.filter((prefix, rank) => {
    kept[prefix.digits] = (kept[prefix.digits] ?? 0) + 1;
    return (rank < BEAM && total(prefix) >= least) || (prefix.digits <= digits && kept[prefix.digits] <= 3);
  });
}
