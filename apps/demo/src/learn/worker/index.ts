import { fromThetas, type Fit } from "@tenfold/classifier";
import { bundledWeights, digitOf } from "@tenfold/datasets-digits";
import { expose } from "comlink";
import type { Pictures } from "../pictures.js";
import type { Settings } from "../settings.js";
import { loadDigits, toPictures, type SetName } from "./data.js";
import { findGpus } from "./engines.js";
import { checkWithBugs } from "./planted-bugs.js";
import { report, type Report } from "./report.js";
import { train, type Progress, type Training } from "./train.js";

export interface Gallery extends Record<SetName, Pictures> {
  /** The digit in each training picture. */
  readonly digits: Uint8Array;
}

export interface Run extends Pick<Fit, "status" | "message" | "costs" | "iterations" | "seconds"> {
  readonly settings: Settings;
  /** The iterations that one can rewind to. */
  readonly stops: number[];
  readonly report: Report;
}

let running: AbortController | undefined;
let last: (Training & { examples: number }) | undefined;

const api = {
  findGpus,
  checkWithBugs,

  async gallery(): Promise<Gallery> {
    const { training, unseen } = await loadDigits();
    return {
      training: toPictures(training.X, "ink"),
      unseen: toPictures(unseen.X, "ink"),
      digits: training.y.map(digitOf),
    };
  },

  async bundledReport(): Promise<Report> {
    const { Theta1, Theta2 } = await bundledWeights();
    return report(fromThetas([Theta1, Theta2]));
  },

  async train(settings: Settings, show: (progress: Progress) => void): Promise<Run> {
    running = new AbortController();
    last = { ...(await train(settings, running.signal, show)), examples: settings.examples };
    const { model, status, message, costs, iterations, seconds } = last.fit;
    const stops = [...last.history.keys()];
    return {
      settings,
      status,
      message,
      costs,
      iterations,
      seconds,
      stops,
      report: await report(model, last.examples),
    };
  },

  cancel: (): void => running?.abort(),

  /** The last run, as it stood after one of its stops. */
  async rewind(iteration: number): Promise<Report | undefined> {
    const model = last?.history.get(iteration);
    return model && report(model, last?.examples);
  },
};

export type LearnApi = typeof api;

expose(api);
