import { accessSync, constants, statSync } from "node:fs";
import { dirname } from "node:path";
import { reasonOf, UsageError } from "./exit.js";

/** What a command writes, and so may replace. */
export interface Kind {
  /** As in "which is not a Tenfold model". */
  readonly name: string;
  /** An error counts as no. */
  matches(path: string): Promise<boolean>;
}

export interface Guards {
  /** Replace a file of any kind, though never an input. */
  readonly force?: boolean;
  readonly inputs?: readonly (string | undefined)[];
}

/** Refuses, before any long work, an output that cannot be written, or that would replace an input or another kind of file. */
export async function checkOutput(path: string, kind: Kind, guards: Guards = {}): Promise<void> {
  checkPlace(path, guards.inputs);
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (guards.force || !size || (await kind.matches(path).catch(() => false))) return;
  throw new UsageError(
    `This would overwrite ${path}, which is not ${kind.name}. Choose another name, or add --force.`,
  );
}

/** The same, less the kind. */
export function checkPlace(path: string, inputs: Guards["inputs"] = []): void {
  const folder = dirname(path);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`Cannot write ${path}: the folder ${folder} does not exist.`);
  }
  const existing = statSync(path, { throwIfNoEntry: false });
  try {
    for (const place of existing ? [folder, path] : [folder]) accessSync(place, constants.W_OK);
  } catch (cause) {
    throw new Error(`Cannot write ${path}: ${reasonOf(cause)}.`, { cause });
  }
  if (!existing) return;
  if (!existing.isFile())
    throw new UsageError(`Cannot write ${path}: it is a folder or a device. Name a file.`);
  for (const input of inputs) {
    const read = input === undefined ? undefined : statSync(input, { throwIfNoEntry: false });
    if (read?.ino === existing.ino && read.dev === existing.dev) {
      throw new UsageError(`Writing ${path} would overwrite the input. Choose another name.`);
    }
  }
}
