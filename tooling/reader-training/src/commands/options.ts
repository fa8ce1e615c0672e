import { Command, InvalidArgumentError } from "commander";

/** A command that takes the folder of handwriting data. */
export const withData = (name: string, description: string): Command =>
  new Command(name).description(description).argument("<data>", "the folder that holds train/ and evaluate/");

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}
