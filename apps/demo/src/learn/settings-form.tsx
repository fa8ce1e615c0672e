import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Choice } from "../ui/choice.js";
import { count } from "../ui/format.js";
import { Slider } from "../ui/slider.js";
import { useLatest } from "../ui/use-latest.js";
import { lab } from "./lab.js";
import { isCourseRun, withCourseSettings, type EngineChoice, type Settings } from "./settings.js";

const MODELS = [
  ["ova", "One-vs-all"],
  ["network", "Network"],
] as const;

const STOPS = {
  lambda: [0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000],
  hidden: [1, 2, 4, 9, 16, 25, 36, 49, 64, 100],
  examples: [100, 250, 500, 1000, 2500, 5000],
  iterations: [1, 2, 5, 10, 20, 50, 100, 200, 400, 1000, 2000],
};

const ENGINES = {
  simd: `WebAssembly, ${count(crossOriginIsolated ? navigator.hardwareConcurrency : 1, "thread")}`,
  webgpu: "TensorFlow.js on WebGPU",
  webgl: "TensorFlow.js on WebGL",
};

interface Props {
  training: boolean;
  onTrain(settings: Settings): void;
  onCancel(): void;
}

export function SettingsForm({ training, onTrain, onCancel }: Props): JSX.Element {
  const [settings, setSettings] = useState(withCourseSettings("ova", "simd"));
  const gpus = useLatest(() => lab.findGpus(), []).value ?? [];
  const change = (part: Partial<Settings>): void => setSettings({ ...settings, ...part });
  const choose = (model: Settings["model"]): void => setSettings(withCourseSettings(model, settings.engine));
  const slider = (key: keyof typeof STOPS, label: string, hint?: string): JSX.Element => (
    <Slider
      label={label}
      hint={hint}
      stops={STOPS[key]}
      value={settings[key]}
      onChange={(value) => change({ [key]: value })}
    />
  );

  return (
    <div class="settings">
      <fieldset disabled={training} aria-label="Training settings">
        <Choice label="Model" options={MODELS} value={settings.model} onChange={choose} />
        {slider("lambda", "λ", "the penalty on weights")}
        {settings.model === "network" && slider("hidden", "Hidden units")}
        {slider("examples", "Training digits")}
        {slider("iterations", "Iterations", "of fmincg")}
        <label class="field">
          Engine
          <select
            value={settings.engine}
            onChange={(event) => change({ engine: event.currentTarget.value as EngineChoice })}
          >
            {(["simd", ...gpus] as const).map((engine) => (
              <option value={engine}>{ENGINES[engine]}</option>
            ))}
          </select>
        </label>
      </fieldset>
      {/* One button for both, so that it keeps the keyboard's focus. */}
      <button
        type="button"
        class={training ? "wide" : "wide primary"}
        onClick={() => (training ? onCancel() : onTrain({ ...settings }))}
      >
        {training ? "Cancel" : "Train"}
      </button>
      <p class="aside">
        {isCourseRun(settings) ? (
          "These are the course’s settings."
        ) : (
          <button type="button" class="link" disabled={training} onClick={() => choose(settings.model)}>
            Back to the course’s settings
          </button>
        )}
      </p>
    </div>
  );
}
