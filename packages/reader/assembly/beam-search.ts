// From the network's probabilities to texts. They have a row of classes for each frame.
import { ALPHABET, BLANK, isDigit, isSilent } from "../src/recognise/alphabet";
import { Finding, newIntegers } from "./buffers";

/** This many texts of each length up to the wanted one are kept, however unlikely they are. */
const KEPT_BY_LENGTH = 3;

/** A node in the tree of texts, with the paths that spell it so far, split by whether they end on a blank. */
class Prefix {
  onBlank: f64 = 0;
  onSymbol: f64 = 0;
  /** The paths that reach it from its parent in the present frame. */
  arriving: f64 = 0;
  /** The frame at which most paths arrived, and those paths. */
  frame: i32 = 0;
  peak: f64 = 0;
  inBeam: bool = false;
  private youngest: Prefix | null = null;

  constructor(
    readonly symbol: i32,
    readonly digits: i32,
    readonly parent: Prefix | null,
    private readonly elder: Prefix | null,
  ) {}

  get total(): f64 {
    return this.onBlank + this.onSymbol;
  }

  child(symbol: i32): Prefix {
    let child = this.youngest;
    while (child && child.symbol != symbol) child = child.elder;
    if (child) return child;
    return (this.youngest = new Prefix(symbol, this.digits + i32(isDigit(symbol)), this, this.youngest));
  }
}

/**
 * The likeliest texts, each with the sum over its CTC paths (prefix beam search), and then its symbols and their frames
 * in turn. The search follows `breadth` texts, and drops paths that are `negligible` beside the best.
 * Unless `digits` is −1, texts of that many digits are kept even when they are unlikely.
 */
export function beamSearch(probabilities: f64[], digits: i32, breadth: i32, negligible: f64): Finding[] {
  const beam = [new Prefix(BLANK, 0, null, null)];
  beam[0].onBlank = 1;
  beam[0].inBeam = true;
  const seen = newIntegers(digits + 1);
  for (let frame = 0, row = 0; row < probabilities.length; frame++, row += ALPHABET.length) {
    const known = beam.length;
    const least = digits < 0 ? beam[0].total * negligible : 0;
    for (let symbol = 1; symbol < ALPHABET.length; symbol++) {
      const probability = probabilities[row + symbol];
      if (isSilent(symbol) || probability < (digits < 0 ? negligible : 1e-8)) continue;
      for (let i = 0; i < known; i++) {
        const prefix = beam[i];
        // The same symbol twice running is one symbol, unless a blank comes between.
        const gain = probability * (symbol == prefix.symbol ? prefix.onBlank : prefix.total);
        if (gain == 0 || gain < least) continue;
        const child = prefix.child(symbol);
        child.arriving = gain;
        if (gain > child.peak) child.frame = frame;
        child.peak = max(child.peak, gain);
        if (!child.inBeam) beam.push(child);
      }
    }
    let blank: f64 = 0;
    for (let symbol = 0; symbol < ALPHABET.length; symbol++)
      if (isSilent(symbol)) blank += probabilities[row + symbol];
    for (let i = 0; i < beam.length; i++) {
      const prefix = beam[i];
      prefix.onBlank = prefix.total * blank;
      prefix.onSymbol = prefix.onSymbol * probabilities[row + prefix.symbol] + prefix.arriving;
      prefix.arriving = 0;
    }
    prune(beam, seen.fill(0), breadth, negligible);
  }
  return beam.map<Finding>((end: Prefix): Finding => spell(end));
}

/** In place. `seen` has a count for each number of digits that must stay in the beam. */
function prune(beam: Prefix[], seen: i32[], breadth: i32, negligible: f64): void {
  beam.sort((a: Prefix, b: Prefix): i32 => i32(b.total > a.total) - i32(b.total < a.total));
  const least = beam[0].total * negligible;
  let kept = 0;
  for (let rank = 0; rank < beam.length; rank++) {
    const prefix = beam[rank];
    const needed = prefix.digits < seen.length && seen[prefix.digits]++ < KEPT_BY_LENGTH;
    prefix.inBeam = needed || (rank < breadth && prefix.total >= least);
    if (prefix.inBeam) beam[kept++] = prefix;
    else prefix.onBlank = prefix.onSymbol = 0;
  }
  beam.length = kept;
}

function spell(end: Prefix): Finding {
  const path: i32[] = [];
  for (let prefix = end; prefix.parent; prefix = <Prefix>prefix.parent) {
    path.push(prefix.frame);
    path.push(prefix.symbol);
  }
  return new Finding([end.total], path.reverse());
}
