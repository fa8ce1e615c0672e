// Tenfold's side of one job, through its public API, with default settings.
import type { Job, Result } from "./job.js";
import { command, read, table } from "./tasks/commands.js";
import { file } from "./tasks/files.js";
import { ex3, ex4, cv, logistic, network } from "./tasks/fits.js";
import { gradient, predict } from "./tasks/uses.js";

const TASKS: Record<Job["task"], (job: Job) => Result | Promise<Result>> = {
  ex3,
  ex4,
  logistic,
  network,
  cv,
  predict,
  gradient,
  file,
  read,
  table,
  command,
};

const job: Job = JSON.parse(process.argv[2]);
console.log(JSON.stringify(await TASKS[job.task](job)));
