import type { JSX } from "preact";

interface Props {
  costs: readonly number[];
  /** The length of the horizontal axis. */
  iterations: number;
  /** The iteration to mark. */
  at: number;
}

/** A round step that cuts the range into at most four parts. */
function gridStep(range: number): number {
  const power = 10 ** Math.floor(Math.log10(range / 4));
  return power * ([1, 2, 5].find((factor) => 4 * factor * power >= range) ?? 10);
}

export function CostCurve({ costs, iterations, at }: Props): JSX.Element {
  const highest = costs[0] ?? 4;
  const step = gridStep(highest);
  const lines = Math.ceil(highest / step);
  const x = (iteration: number): number => (100 * (iteration - 1)) / Math.max(1, iterations - 1);
  const y = (cost: number): number => 100 - (100 * cost) / (lines * step);
  const points = costs.map((cost, i) => `${x(i + 1)},${y(cost)}`).join(" ");
  const cost: number | undefined = costs[at - 1];

  return (
    <figure class="curve">
      <figcaption>
        <h3>Cost</h3>
        {cost !== undefined && (
          <span>
            J = <b>{cost.toPrecision(4)}</b> at iteration {at.toLocaleString("en")}
          </span>
        )}
      </figcaption>
      <div class="plot" role="img" aria-label="The cost after each iteration">
        {Array.from({ length: lines + 1 }, (_, i) => (
          <span
            class="gridline"
            style={{ top: `${y(i * step)}%` }}
            data-value={Number((i * step).toPrecision(2))}
          />
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polygon points={`0,100 ${points} ${x(Math.max(1, costs.length))},100`} />
          <polyline points={points} />
        </svg>
        {cost === undefined ? (
          <p class="placeholder">Press Train, and watch it fall.</p>
        ) : (
          <span class="dot" style={{ left: `${x(at)}%`, top: `${y(cost)}%` }} />
        )}
        <span class="tick">1</span>
        <span class="tick last">{iterations.toLocaleString("en")}</span>
      </div>
    </figure>
  );
}
