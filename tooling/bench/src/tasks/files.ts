import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { readCsv, readIdx, readNumpy } from "@tenfold/datafiles";
import { readMat } from "@tenfold/matfile";
import type { Job, Result } from "../job.js";
import { timed } from "./measure.js";

const READERS: Record<string, (bytes: Uint8Array) => Promise<unknown>> = {
  ".csv": readCsv,
  ".mat": readMat,
  ".npy": readNumpy,
  ".idx": readIdx,
};

export async function file({ path = "" }: Job): Promise<Result> {
  const [result] = await timed(() => READERS[extname(path)](readFileSync(path)));
  return result;
}
