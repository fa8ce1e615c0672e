const softplus = (z) => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)));

/** J of a model on the raw columns, in plain loops. */
export function costOf(
  { layers: [{ weights, bias }], output, classes },
  X,
  y,
  { lambda = 1, l1Ratio = 0, sampleWeights } = {},
) {
  const penalty = (w) => ((1 - l1Ratio) * w * w) / 2 + l1Ratio * Math.abs(w);
  let [total, m] = [lambda && lambda * weights.data.reduce((sum, w) => sum + penalty(w), 0), 0];
  X.forEach((row, i) => {
    const weight = sampleWeights?.[i] ?? 1;
    if (weight === 0) return;
    const z = Array.from(bias.data, (b, k) =>
      row.reduce((sum, x, j) => sum + x * weights.data[j * bias.rows + k], b),
    );
    const own = classes.indexOf(y[i]) - Number(z.length === 1);
    const top = Math.max(...z);
    const others = z.reduce((sum, score, k) => (k === z.indexOf(top) ? sum : sum + Math.exp(score - top)), 0);
    const loss =
      output === "softmax"
        ? top - z[own] + Math.log1p(others)
        : z.reduce((sum, score, k) => sum + softplus(k === own ? -score : score), 0);
    total += weight * loss;
    m += weight;
  });
  return total / m;
}
