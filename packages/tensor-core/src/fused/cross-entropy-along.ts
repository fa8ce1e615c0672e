import type { LossOnLine, Matrix, Output, ScoreLines, ScorePoints, Steps } from "../backend.js";
import type { Engine } from "../engine.js";

/**
 * Each problem's `crossEntropy` at its own step along its line, with the slope there. It uses up the `last` points,
 * and gives the new ones, in which a problem with no step is where it was.
 */
export function crossEntropyAlong(
  e: Engine,
  output: Output,
  lines: ScoreLines,
  steps: Steps,
  last: ScorePoints,
): { losses: (LossOnLine | undefined)[]; points: ScorePoints } {
  const { Z, D, Y, weights } = lines;
  const { rows, columns } = e.live(Z);
  const height = rows / steps.length;
  if (!Number.isInteger(height)) {
    throw new RangeError(
      `crossEntropyAlong: ${rows}×${columns} cannot be cut into ${steps.length} equal bands of rows.`,
    );
  }
  for (const A of [D, Y, weights, last.scores, last.gradient]) {
    if (A) e.expect("crossEntropyAlong: each matrix", A, rows, columns);
  }
  const losses = e.backend.fastPaths?.crossEntropyAlong?.(output, lines, steps, last);
  if (losses) return { losses, points: last };

  return e.tidy(() => {
    const parts = steps.map((step, k) => {
      const indices = new Int32Array(height).map((_, i) => k * height + i);
      const band = (A: Matrix): Matrix => e.selectRows(A, indices);
      if (step === undefined) return { scores: band(last.scores), gradient: band(last.gradient) };
      const scores = e.addScaled(band(Z), step, band(D));
      const { loss, gradient } = e.crossEntropy(output, scores, band(Y), weights && band(weights));
      return { scores, gradient, onLine: { loss, slope: e.dot(gradient, band(D)) } };
    });
    const [scores, gradient] = (["scores", "gradient"] as const).map((name) => {
      e.release(last[name]);
      return e.keep(e.stackRows(parts.map((part) => part[name])));
    });
    return { losses: parts.map(({ onLine }) => onLine), points: { scores, gradient } };
  });
}
