import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { reasonOf } from "./exit.js";

// Past a limit on file sizes, write-file-atomic would otherwise end the process without a word.
process.on("SIGXFSZ", () => undefined);

/**
 * Writes files whole or not at all, by path. None takes its name until all are on the disk, and then the last
 * goes first. An error says what became of each.
 */
export async function saveFiles(files: Record<string, Uint8Array | string>): Promise<void> {
  const paths = Object.keys(files);
  const saved = new Set<string>();
  const save = async ([path, ...rest]: string[]): Promise<void> => {
    // write-file-atomic would take a short write for a whole one, so it only makes, names and clears up the file.
    const tmpfileCreated = async (temporary: string): Promise<void> => {
      await writeFile(temporary, files[path], { flush: true });
      if (rest.length > 0) await save(rest);
    };
    await writeFileAtomic(path, "", { tmpfileCreated, fsync: false });
    saved.add(path);
  };
  await save(paths).catch((cause) => {
    const fates = paths.map((path) =>
      saved.has(path)
        ? `${path} was written.`
        : existsSync(path)
          ? `The old ${path} is kept.`
          : `${path} was not written.`,
    );
    throw new Error(`Saving failed: ${reasonOf(cause)}. ${fates.join(" ")}`, { cause });
  });
}
