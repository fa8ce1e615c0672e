import { accessSync, constants, statSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UsageError } from "./exit.js";

/** Refuses, before any long work, an output path that cannot be written or that names one of the inputs. */
export function checkOutput(path: string, inputs: readonly (string | undefined)[] = []): void {
  const folder = dirname(path);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`Cannot write ${path}: the folder ${folder} does not exist.`);
  }
  accessSync(folder, constants.W_OK);
  const existing = statSync(path, { throwIfNoEntry: false });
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

/** Writes a file whole or not at all: a failed or interrupted save leaves the old file as it was. */
export async function saveFile(path: string, content: Uint8Array | string): Promise<void> {
  checkOutput(path);
  const data =
    typeof content === "string" ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
  await writeFileAtomic(path, data);
}
