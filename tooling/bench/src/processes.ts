import { execFileSync, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Job, Result } from "./job.js";

/** Runs a program to its end, and parses the last line that it prints. */
export function runJson<Answer>(program: string, args: readonly string[]): Answer {
  // These two pin OpenBLAS to an older, slower kernel.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const output = execFileSync(program, args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  return JSON.parse(output.trim().split("\n").at(-1) ?? "");
}

/** Runs a job on Tenfold, in a fresh process. */
export function runTenfold(job: Job): Result {
  return runJson(process.execPath, [
    fileURLToPath(new URL("contender.js", import.meta.url)),
    JSON.stringify(job),
  ]);
}

/** Runs `measure` while another process keeps one core busy. That process ends by itself after ten minutes. */
export function withBusyCore<Answer>(measure: () => Answer): Answer {
  const spinner = spawn(process.execPath, ["-e", "for (const end = Date.now() + 6e5; Date.now() < end; );"]);
  try {
    return measure();
  } finally {
    spinner.kill();
  }
}
