import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Job, Result } from "../job.js";
import { ROOT } from "../places.js";
import { timed } from "./measure.js";

async function tenfold(args: readonly string[]): Promise<{ seconds: number; output: string }> {
  const program = join(ROOT, "apps/cli/bin/tenfold.js");
  const [{ seconds }, output] = await timed(() =>
    execFileSync(process.execPath, [program, ...args], {
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: Infinity,
    }),
  );
  return { seconds, output };
}

export async function command(job: Job): Promise<Result> {
  return { seconds: (await tenfold(job.arguments ?? [])).seconds };
}

/** From a CSV to a model and its cross-validated accuracy. */
export async function table({ path = "" }: Job): Promise<Result> {
  const { seconds, output } = await tenfold(["train", path, "--cv", "--json"]);
  return { seconds, accuracy: JSON.parse(output).cvAccuracy };
}

/** The whole process, with Node's start-up. */
export async function read({ path = "", passes = 1 }: Job): Promise<Result> {
  const { seconds, output } = await tenfold(["read", ...Array<string>(passes).fill(path), "--json"]);
  const lines = (text: string): string[] => text.trim().split("\n");
  const labels = new Map(
    lines(readFileSync(join(path, "labels.tsv"), "utf8")).map(
      (line) => line.split("\t", 2) as [string, string],
    ),
  );
  const readings: { file: string; lines?: { digits: string }[] }[] = lines(output).map((line) =>
    JSON.parse(line),
  );
  const right = readings.filter(
    (reading) => reading.lines?.map(({ digits }) => digits).join("|") === labels.get(basename(reading.file)),
  );
  return { seconds, accuracy: right.length / readings.length };
}
