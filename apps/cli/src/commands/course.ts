import type { EngineOptions } from "@tenfold/tensor-core";
import { setImmediate } from "node:timers/promises";
import type { Checkpoint } from "../course/checkpoint.js";
import { ex3nn } from "../course/ex3-nn.js";
import { ex3 } from "../course/ex3.js";
import { ex4 } from "../course/ex4.js";
import { Guide } from "../course/guide.js";
import { loadCourseData, loadCourseWeights } from "../course/materials.js";
import { abortOnCtrlC, EXIT } from "../exit.js";
import { paint, print, printJson } from "../terminal/output.js";
import { count } from "../terminal/text.js";

const EXERCISES = { ex3, "ex3-nn": ex3nn, ex4 };

interface Options extends EngineOptions {
  readonly data?: string;
  readonly weights?: string;
  readonly label?: string;
  readonly seed?: number;
  readonly json?: boolean;
}

export async function run(only: keyof typeof EXERCISES | undefined, options: Options): Promise<void> {
  const data = await loadCourseData(options.data, options.label);
  const weights = await loadCourseWeights(options.weights, data);
  const guide = new Guide({ silent: options.json === true });
  guide.heading("data", "The examples");
  guide.say(`Data: ${data.origin}.`);
  guide.sizes({ X: data.X.shape, y: [data.y.length, 1] });
  guide.digits(data);

  const { engine, threads, seed } = options;
  const signal = abortOnCtrlC();
  const exercises = [];
  for (const [name, exercise] of Object.entries(EXERCISES).filter(([name]) => name === (only ?? name))) {
    const first = guide.checkpoints.length;
    guide.heading(name, exercise.title);
    const fit = await exercise.run({ guide, data, weights, options: { engine, threads, seed, signal } });
    exercises.push({
      name,
      trainSeconds: fit?.seconds ?? 0,
      engine: fit?.engine,
      checkpoints: guide.checkpoints.slice(first),
    });
    // Ctrl-C is heard only when the event loop turns.
    await setImmediate();
    signal.throwIfAborted();
  }

  const ok = guide.checkpoints.every((checkpoint) => checkpoint.ok !== false);
  if (options.json) printJson({ ok, data: data.origin, weights: weights.origin, exercises });
  else print(`\n${summary(guide.checkpoints)}`);
  if (!ok) process.exitCode = EXIT.failed;
}

function summary(checkpoints: readonly Checkpoint[]): string {
  const [passed, failed, unknown] = [true, false, null].map((ok) =>
    checkpoints.filter((each) => each.ok === ok),
  );
  const parts = [
    paint(
      failed.length > 0 ? "bold" : ["bold", "green"],
      `${passed.length} of ${count(checkpoints.length, "checkpoint")} passed.`,
    ),
  ];
  if (failed.length > 0) parts.push(paint("red", `Failed: ${failed.map(({ id }) => id).join(", ")}.`));
  if (unknown.length > 0)
    parts.push(paint("yellow", `${unknown.length} had no expected value for these files.`));
  return parts.join(" ");
}
