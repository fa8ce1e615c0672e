import { existsSync, readFileSync } from "node:fs";
import type { Form } from "@tenfold/reader";
import type { EngineOptions } from "@tenfold/tensor-core";
import { EXIT, UsageError } from "../exit.js";
import type { Result } from "../read/job.js";
import { listImages } from "../read/list-images.js";
import { nameOf, printLines } from "../read/report.js";
import { readAll } from "../read/threads.js";
import { note, printJson } from "../terminal/output.js";
import { count } from "../terminal/text.js";

interface Options extends EngineOptions {
  digits?: number;
  pattern?: string;
  fields?: string;
  annotate?: string;
  force?: boolean;
  json?: boolean;
}

export async function run(paths: string[], options: Options): Promise<void> {
  const { digits, pattern, fields, annotate, force, json } = options;
  const form = fields === undefined ? undefined : await loadForm(fields);
  const images = listImages(paths);
  const drawings =
    annotate === undefined ? [] : (await import("../read/drawings.js")).nameDrawings(images, annotate);
  const files = images.map(({ path }, i) => ({ path, drawing: drawings[i] }));
  const isBatch = files.length > 1 || files[0].path !== paths[0];

  let show = (result: Result): void => printLines(result, isBatch);
  if (json) show = printJson;
  else if (form) show = (await import("../read/table.js")).startTable(form);

  const watched = isBatch && process.stderr.isTTY;
  const progress = watched
    ? (await import("../terminal/progress.js")).progressBar("Reading", files.length)
    : undefined;
  const tally = { files: 0, images: 0, doubtful: 0, failed: 0 };
  const report = (results: Result[]): void => {
    for (const result of results) {
      if (process.stdout.isTTY || result.error || result.lines?.length === 0) progress?.clear();
      show(result);
      tally.images++;
      tally.doubtful += (result.lines ?? result.fields ?? []).filter(({ accepted }) => !accepted).length;
      if (result.error === undefined) continue;
      note(`tenfold: ${nameOf(result)}: ${result.error}`);
      tally.failed++;
      process.exitCode = EXIT.failed;
    }
    tally.files++;
    progress?.update(tally.files);
  };
  await readAll({ files, digits, pattern, form, force }, options, report).finally(() => progress?.clear());
  if (isBatch && !json) {
    const doubtful = count(tally.doubtful, form ? "doubtful cell" : "doubtful line");
    note(`${count(tally.images, "image")}: ${doubtful}, ${count(tally.failed, "error")}.`);
  }
}

async function loadForm(path: string): Promise<Form> {
  if (!existsSync(path)) throw new UsageError(`There is no form file ${path}.`);
  const { checkForm } = await import("@tenfold/reader");
  try {
    // TextDecoder drops the byte-order mark that Notepad writes.
    return checkForm(JSON.parse(new TextDecoder().decode(readFileSync(path))), path);
  } catch (error) {
    const { message } = error as Error;
    throw new UsageError(error instanceof SyntaxError ? `${path} is not valid JSON: ${message}` : message);
  }
}
