import { styleText } from "node:util";
import { printable } from "./text.js";

/** A line of results. Pass users' text through `printable` first. */
export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

/** A line that is not a result, such as what was assumed about a file. It goes to standard error. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** One line of JSON. `printable` writes JSON's own escapes, so the value is unchanged. */
export function printJson(value: unknown): void {
  print(printable(JSON.stringify(value)));
}

/** Colours text where standard output is a terminal that wants colour. */
export function paint(format: Parameters<typeof styleText>[0], text: string): string {
  return styleText(format, text, { stream: process.stdout });
}
