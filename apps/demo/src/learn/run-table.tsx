import type { JSX } from "preact";
import { duration, percent } from "../ui/format.js";
import { modelName } from "./settings.js";
import type { Run } from "./worker/index.js";

const COLUMNS: Record<string, (run: Run) => string | number> = {
  Model: ({ settings }) => modelName(settings),
  λ: ({ settings }) => settings.lambda,
  Digits: ({ settings }) => settings.examples.toLocaleString("en"),
  Iterations: ({ iterations }) => iterations.toLocaleString("en"),
  Time: ({ seconds }) => duration(seconds),
  Training: ({ report }) => percent(report.training.accuracy),
  Unseen: ({ report }) => percent(report.unseen.accuracy),
};

export function RunTable({ runs }: { runs: readonly Run[] }): JSX.Element {
  return (
    <table class="runs">
      <caption>Your runs, newest first</caption>
      <thead>
        <tr>
          {Object.keys(COLUMNS).map((title) => (
            <th scope="col">{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr>
            {Object.values(COLUMNS).map((cell) => (
              <td>{cell(run)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
