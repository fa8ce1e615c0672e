import { styleText } from "node:util";
import { printable } from "./text.js";

/** A line of results. Pass users' text through `printable` first. */
export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

/** Lines of results, set in from the margin. */
export function printIndented(lines: readonly string[]): void {
  if (lines.length > 0) print(lines.map((line) => line && `  ${line}`).join("\n"));
}

/** A line that is not a result, such as what was assumed about a file. It goes to standard error. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** One line of JSON. `printable` writes JSON's own escapes, so the value is unchanged. */
export function printJson(value: unknown): void {
  print(printable(JSON.stringify(value)));
}

/** Whether standard output is a terminal that wants colour. Node 20 checks that only for a single style. */
export const hasColour = styleText("dim", "x", { stream: process.stdout }) !== "x";

export function paint(format: Parameters<typeof styleText>[0], text: string): string {
  return hasColour ? styleText(format, text, { validateStream: false }) : text;
}

export function printSection(title: string, lines: readonly string[]): void {
  print(`\n${paint("bold", title)}`);
  printIndented(lines);
}
