import { readFileSync, statSync } from "node:fs";
import { MAX_BYTES, reading } from "@tenfold/datafiles/internal";

const REASONS: Record<string, string | undefined> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder, not a file",
  EACCES: "it may not be read",
};

export function readBytes(path: string): Promise<Uint8Array> {
  return reading(path, async () => {
    try {
      if (statSync(path).size > MAX_BYTES) throw new RangeError("it is larger than the limit of 2 GiB");
      // One read, where the asynchronous call makes one for each half megabyte.
      return readFileSync(path);
    } catch (cause) {
      const reason = REASONS[(cause as NodeJS.ErrnoException).code ?? ""];
      throw reason ? new Error(reason, { cause }) : cause;
    }
  });
}
