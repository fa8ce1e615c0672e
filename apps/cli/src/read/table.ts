import type { Form } from "@tenfold/reader";
import { toCsv } from "../csv.js";
import { UsageError } from "../exit.js";
import type { Result } from "./job.js";
import { nameOf } from "./report.js";

/** Prints the header of the form's table, and returns what prints a scan's row. */
export function startTable({ fields }: Form): (result: Result) => void {
  const names = fields.map(({ name }) => name);
  const taken = names.find((name) => ["file", "doubtful", "error"].includes(name));
  if (taken) throw new UsageError(`The table has its own column "${taken}". Give that field another name.`);
  process.stdout.write(toCsv([["file", ...names, "doubtful", "error"]], { quotes: true }));
  return (result) => {
    const cells = names.map((_, i) => result.fields?.[i].text ?? "");
    const doubtful = names.filter((_, i) => !result.fields?.[i].accepted);
    process.stdout.write(
      toCsv([[nameOf(result), ...cells, doubtful.join("; "), result.error ?? ""]], { quotes: true }),
    );
  };
}
