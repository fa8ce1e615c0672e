import type { ConvNetwork } from "@tenfold/nn";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { deserialize, serialize } from "node:v8";

export interface Checkpoint {
  seed: number;
  state: ReturnType<ConvNetwork["state"]>;
}

export function saveCheckpoint(path: string, checkpoint: Checkpoint): void {
  mkdirSync(dirname(path), { recursive: true });
  // An interruption must never leave half a file where the only copy was.
  writeFileSync(`${path}.part`, serialize(checkpoint));
  renameSync(`${path}.part`, path);
}

export const loadCheckpoint = (path: string): Checkpoint | undefined =>
  existsSync(path) ? (deserialize(readFileSync(path)) as Checkpoint) : undefined;
