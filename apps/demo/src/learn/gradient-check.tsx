import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Alert } from "../ui/alert.js";
import { Choice } from "../ui/choice.js";
import { Icon } from "../ui/icon.js";
import { useLatest } from "../ui/use-latest.js";
import { BUGS, LISTING, type Bug } from "./bugs.js";
import { GradientEntries } from "./gradient-entries.js";
import { lab } from "./lab.js";

const LAMBDAS = [
  [0, "λ = 0"],
  [3, "λ = 3"],
] as const;

export function GradientCheck(): JSX.Element {
  const [bugs, setBugs] = useState<Bug[]>([]);
  const [lambda, setLambda] = useState(3);
  const { value, error } = useLatest(
    async () => ({ check: await lab.checkWithBugs(lambda, bugs), planted: bugs.length > 0 }),
    [lambda, bugs],
  );
  const toggle = (bug: Bug): void =>
    setBugs(bugs.includes(bug) ? bugs.filter((other) => other !== bug) : [...bugs, bug]);
  const check = value?.check;

  return (
    <div class="card checker">
      <div>
        <div class="panel-head">
          <h3>Plant a bug</h3>
          <Choice label="λ of the check" options={LAMBDAS} value={lambda} onChange={setLambda} />
        </div>
        {(Object.keys(BUGS) as Bug[]).map((bug) => (
          <label class="switch">
            <input type="checkbox" role="switch" checked={bugs.includes(bug)} onChange={() => toggle(bug)} />
            {BUGS[bug]}
          </label>
        ))}
        <pre class="listing">
          {LISTING.map(({ right, bug, wrong }) =>
            bug && bugs.includes(bug) ? <mark>{wrong}</mark> : <span>{right}</span>,
          )}
        </pre>
      </div>
      <div>
        {error && <Alert>{error}</Alert>}
        <div class="verdict" role="status">
          {check && (
            <>
              <h3 class={check.ok ? "good" : "bad"}>
                <Icon name={check.ok ? "check" : "clear"} />
                {check.ok ? "Passed" : `Caught: ${check.wrong.length} of ${check.analytic.length} entries`}
              </h3>
              <p>
                {check.message} The course asks for less than 1e&#8288;-&#8288;9.
                {check.ok && value.planted && (
                  <b> With λ = 0, a bug in the penalty hides: always check with λ above 0 too.</b>
                )}
              </p>
            </>
          )}
        </div>
        {check && <GradientEntries check={check} />}
      </div>
    </div>
  );
}
