import { InvalidArgumentError, Option, type Command } from "commander";

/** A parser for options that take a whole number. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number, ${range}.`);
  };
}

export const json = new Option("--json", "print the result as JSON");

export const engine = new Option("--engine <name>", "what computes")
  .choices(["auto", "simd", "tfjs"])
  .default("auto");

export const threads = new Option(
  "--threads <count>",
  "threads to use (default: one for each core)",
).argParser(wholeNumber(1, 256));

export const label = new Option("--label <column>", "the label's column (name or number), variable or file");

/** An option that takes columns, by name or number, with commas between. It may be given more than once. */
export function columns(flag: string, description: string): Option {
  return new Option(`${flag} <columns>`, description).argParser((text, earlier: string[] = []) => [
    ...earlier,
    ...text.split(","),
  ]);
}

/** How to read a table, as `ReadingOptions` has them. */
export function addReadingOptions(command: Command): Command {
  return command
    .option("--encoding <name>", "the text's encoding, such as windows-1252 (default: detected)")
    .option("--sheet <name>", "a workbook's sheet, by name or number")
    .addOption(new Option("--dates <order>", "how to read 04/03/2024").choices(["day-first", "month-first"]));
}

/** What to make of a table's columns, as `ColumnOptions` has them. */
export function addColumnOptions(command: Command): Command {
  return command
    .addOption(columns("--ignore", "columns to leave out, with commas between"))
    .addOption(columns("--categorical", "columns that hold codes, not quantities"))
    .addOption(columns("--numeric", "columns that hold quantities, not codes or keys"))
    .addOption(columns("--text", "columns that hold free text"));
}

export const force = new Option("--force", "replace a file that this command did not write");

export const seed = new Option("--seed <number>", "the seed of every random choice").argParser(
  wholeNumber(0),
);

/** A parser for options that take any number that `isValid` allows, which `needed` puts in words. */
export function decimal(isValid: (value: number) => boolean, needed: string): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (Number.isFinite(value) && isValid(value)) return value;
    throw new InvalidArgumentError(`Give ${needed}.`);
  };
}

export const share = decimal((value) => value >= 0 && value <= 1, "a number from 0 to 1");

export const threshold = new Option(
  "--threshold <probability>",
  "predict the second of two classes from this probability up",
).argParser(share);

/** A parser that keeps the text, once it is known to be a regular expression. */
export function regularExpression(text: string): string {
  if (text === "") throw new InvalidArgumentError("Give a regular expression, such as [0-9]{4}.");
  try {
    new RegExp(text);
  } catch (error) {
    throw new InvalidArgumentError(`${(error as Error).message}.`);
  }
  return text;
}
