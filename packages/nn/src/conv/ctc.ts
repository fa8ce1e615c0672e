// Connectionist temporal classification (Graves and others, 2006). A path gives each frame a class, and spells a label
// once repeats are merged and blanks (class 0) dropped. The loss is −ln of the total probability of a label's paths.
// Its states are the label's symbols with a blank before, between and after them.
import { assertFinite, Tensor, toMatrix, type TensorLike } from "@tenfold/tensor-core";
import { softmax } from "@tenfold/tensor-core/internal";

const BLANK = 0;

/** e to the minus this is lost when added to 1. Dropping it also keeps slow, subnormal numbers out of gradients. */
const NEGLIGIBLE = 40;

const relative = (logRatio: number): number =>
  logRatio === 0 ? 1 : logRatio > -NEGLIGIBLE ? Math.exp(logRatio) : 0;

export interface CtcLoss {
  /** −ln P(label) for each sequence: Infinity if the label needs more frames than there are. */
  readonly losses: Float64Array;
  /** The derivative of the finite losses' sum by each score. */
  readonly gradient: Tensor<Float64Array>;
}

/** `scores` has a row for each frame, a sequence after another, and a column for each class, before any softmax. */
export function ctcLoss(scores: TensorLike, labels: readonly ArrayLike<number>[]): CtcLoss {
  const Z = toMatrix(scores, "ctcLoss: scores");
  const { rows, columns: classes } = Z;
  const frames = rows / labels.length;
  if (!Number.isInteger(frames) || frames === 0 || classes === 0) {
    throw new RangeError(
      `ctcLoss: ${rows}×${classes} scores cannot be shared equally among ${labels.length} labels.`,
    );
  }
  assertFinite(Z, "ctcLoss: scores");
  const gradient = softmax(Z);
  const logP = logarithms(Z, gradient);
  const losses = Float64Array.from(labels, (label, n) => {
    const [from, to] = [n * frames * classes, (n + 1) * frames * classes];
    return sequenceLoss(
      statesOf(label, n, classes),
      logP.subarray(from, to),
      gradient.subarray(from, to),
      frames,
    );
  });
  return { losses, gradient: new Tensor(gradient, [rows, classes]) };
}

function statesOf(label: ArrayLike<number>, n: number, classes: number): Int32Array {
  const states = new Int32Array(2 * label.length + 1).fill(BLANK);
  for (let i = 0; i < label.length; i++) {
    if (!(Number.isInteger(label[i]) && label[i] > BLANK && label[i] < classes)) {
      throw new RangeError(
        `ctcLoss: label ${n + 1} has ${label[i]}, but symbols run from 1 to ${classes - 1}.`,
      );
    }
    states[2 * i + 1] = label[i];
  }
  return states;
}

/** ln P = z − z* + ln P*, by each row's likeliest class, so it holds where P underflows. A negligible P becomes 0. */
function logarithms({ data: z, columns: classes }: Tensor, P: Float64Array): Float64Array {
  const logP = new Float64Array(z);
  for (let row = 0; row < P.length; row += classes) {
    let top = row;
    for (let k = row; k < row + classes; k++) if (P[k] > P[top]) top = k;
    const [highest, logTop] = [logP[top], Math.log(P[top])];
    for (let k = row; k < row + classes; k++) {
      logP[k] = logP[k] - highest + logTop;
      if (logP[k] < -NEGLIGIBLE) P[k] = 0;
    }
  }
  return logP;
}

/**
 * Forward: α[t][s] = P[t][s] · (α[t−1][s] + α[t−1][s−1] + α[t−1][s−2]), the last only between different symbols.
 * Backward: the chance γ that a path is in a state passes to those three by their shares of that sum, and the
 * gradient, which arrives holding P, becomes P − γ.
 */
function sequenceLoss(
  states: Int32Array,
  logP: Float64Array,
  gradient: Float64Array,
  frames: number,
): number {
  const S = states.length;
  const classes = logP.length / frames;
  // A path can be only in states that it can reach, and finish from. One more frame takes every path to the last.
  const first = (t: number): number => Math.max(0, S - 1 - 2 * (frames - t) + (t < frames ? 1 : 0));
  const last = (t: number): number => Math.min(S - 1, 2 * t + 1);
  const shares = new Float64Array(3 * S * (frames + 1));
  // State s is at s + 2, after two that no path is in. Going down the states lets one array serve every frame.
  const logAlpha = new Float64Array(S + 2).fill(-Infinity);
  logAlpha[2] = 0;
  for (let t = 0; t <= frames; t++) {
    for (let s = last(t), end = first(t); s >= end; s--) {
      const skip = s > 2 && states[s] !== states[s - 2] ? logAlpha[s] : -Infinity;
      const top = Math.max(logAlpha[s + 2], logAlpha[s + 1], skip);
      if (top === -Infinity) continue;
      const stays = relative(logAlpha[s + 2] - top);
      const steps = relative(logAlpha[s + 1] - top);
      const skips = relative(skip - top);
      const sum = stays + steps + skips;
      const at = 3 * (t * S + s);
      shares[at] = stays / sum;
      shares[at + 1] = steps / sum;
      shares[at + 2] = skips / sum;
      logAlpha[s + 2] = top + Math.log(sum) + (t < frames ? logP[t * classes + states[s]] : 0);
    }
  }
  if (logAlpha[S + 1] === -Infinity) {
    gradient.fill(0);
    return Infinity;
  }

  const gamma = new Float64Array(S + 2);
  gamma[S + 1] = 1;
  for (let t = frames; t >= 0; t--) {
    for (let s = first(t), end = last(t); s <= end; s++) {
      const chance = gamma[s + 2];
      const at = 3 * (t * S + s);
      if (t < frames) gradient[t * classes + states[s]] -= chance;
      gamma[s + 2] = chance * shares[at];
      gamma[s + 1] += chance * shares[at + 1];
      gamma[s] += chance * shares[at + 2];
    }
  }
  return Math.max(0, -logAlpha[S + 1]);
}
