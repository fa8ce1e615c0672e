import type { GradientCheck } from "@tenfold/gradcheck";
import type { JSX } from "preact";
import { SHAPES } from "./bugs.js";

const signed = (value: number): string => value.toFixed(4).replace("-", "−");

/** Each Θ's gradient as a matrix, with the entries that the check refutes marked. */
export function GradientEntries({ check }: { check: GradientCheck }): JSX.Element {
  const wrong = new Set(check.wrong.map(({ index }) => index));
  let end = 0;
  const matrices = Object.entries(SHAPES).map(([name, [rows, columns]]) => {
    const start = end;
    end += rows * columns;
    return (
      <figure style={{ "--rows": rows, "--columns": columns }}>
        <figcaption>
          <code>{name}_grad</code>
        </figcaption>
        <div class="entries">
          {Array.from(check.analytic.subarray(start, end), (analytic, i) => (
            <span class={wrong.has(start + i) ? "entry bad" : "entry"}>
              <b>{signed(analytic)}</b>
              {signed(check.numeric[start + i])}
            </span>
          ))}
        </div>
      </figure>
    );
  });
  return (
    <>
      <div class="gradients">{matrices}</div>
      <p class="aside">In each cell, backpropagation’s value is above, and the numerical one below.</p>
    </>
  );
}
