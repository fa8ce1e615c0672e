import type { Line } from "@tenfold/reader";
import { note, paint, print } from "../terminal/output.js";
import { printable } from "../terminal/text.js";
import type { Result } from "./job.js";

export const nameOf = ({ file, page }: Result): string => (page ? `${file}, page ${page}` : file);

/** A line for each number. Among several images, each line starts with its image's name, as grep's do. */
export function printLines(result: Result, isOneOfMany: boolean): void {
  const prefix = isOneOfMany || result.page ? `${printable(nameOf(result))}: ` : "";
  for (const line of result.lines ?? []) print(prefix + describe(line));
  if (result.lines?.length === 0) note(`${nameOf(result)}: No number found.`);
}

function describe({ text, confidence, accepted, doubt }: Line): string {
  if (accepted) return text;
  return paint("yellow", `${text}  ? doubtful (${Math.floor(100 * confidence)}% sure): ${doubt}`);
}
