import type { JSX } from "preact";
import { Alert } from "../ui/alert.js";
import { Slider } from "../ui/slider.js";
import { Accuracies } from "./accuracies.js";
import { CostCurve } from "./cost-curve.js";
import { Download } from "./download.js";
import { RunSummary } from "./run-summary.js";
import { RunTable } from "./run-table.js";
import { SettingsForm } from "./settings-form.js";
import type { TrainingState } from "./use-training.js";
import { Weights } from "./weights.js";

/** During a long run the axis doubles as it fills, so that the curve is never squeezed against its start. */
const roomFor = (iterations: number): number => 50 * 2 ** Math.max(0, Math.ceil(Math.log2(iterations / 50)));

export function Trainer({ state }: { state: TrainingState }): JSX.Element {
  const { live, runs, error } = state;
  const [run, shown] = live ? [] : [runs.at(0), state.shown];
  const { settings, costs = [] } = live ?? run ?? {};
  const activity = !live ? "No model yet." : live.cancelled ? "Stopping…" : "Training…";
  return (
    <>
      {error && <Alert>Training failed. {error}</Alert>}
      <div class="card trainer">
        <SettingsForm training={Boolean(live)} onTrain={state.start} onCancel={state.cancel} />
        <div class="results">
          <p class="run-status" role="status">
            {run ? <RunSummary run={run} /> : activity}
          </p>
          <div class="charts">
            <div>
              <CostCurve
                costs={costs}
                iterations={
                  run?.iterations || Math.min(settings?.iterations ?? Infinity, roomFor(costs.length))
                }
                at={shown?.iteration ?? costs.length}
              />
              <fieldset disabled={!run}>
                <Slider
                  label="Rewind"
                  hint="to an earlier iteration"
                  stops={run?.stops ?? [costs.length]}
                  value={state.rewoundTo ?? run?.iterations ?? costs.length}
                  onChange={state.rewind}
                />
              </fieldset>
            </div>
            <Weights
              weights={live?.weights ?? shown?.report.weights}
              isNetwork={settings?.model === "network"}
            />
          </div>
          <Accuracies report={shown?.report} />
        </div>
        {run && shown && <Download name={`${run.settings.model}.safetensors`} bytes={shown.report.file} />}
      </div>
      {runs.length > 1 && <RunTable runs={runs} />}
    </>
  );
}
