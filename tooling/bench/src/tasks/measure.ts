import { readFileSync } from "node:fs";
import { ARRAY_TYPES, SparseMatrix, Tensor, type Examples } from "@tenfold/tensor-core";
import type { DataFiles, Result } from "../job.js";

export function load(files: DataFiles | undefined): { X: Tensor; y: Uint8Array } {
  if (!files) throw new Error("This job has no data.");
  const { buffer, byteOffset } = readFileSync(files.X);
  const [rows, columns] = files.shape;
  return {
    X: new Tensor(new ARRAY_TYPES[files.dtype](buffer, byteOffset, rows * columns), files.shape),
    y: readFileSync(files.y),
  };
}

export function loadExamples(files: DataFiles | undefined): { X: Examples; y: Uint8Array } {
  const { X, y } = load(files);
  if (!files?.oneHot) return { X, y };
  const data = new Float32Array(X.data.length).fill(1);
  const indptr = new Int32Array(X.rows + 1).map((_, i) => i * X.columns);
  return { X: new SparseMatrix({ data, indices: X.data, indptr, shape: [X.rows, files.oneHot] }), y };
}

/** The time that `work` takes, and the process's peak memory up to its end. */
export async function timed<Value>(work: () => Value | Promise<Value>): Promise<[Result, Value]> {
  const started = performance.now();
  const value = await work();
  const seconds = (performance.now() - started) / 1000;
  return [{ seconds, peakBytes: peakBytes() }, value];
}

/** Linux only. `resourceUsage` would not do, since it inherits the peak of the parent process. */
function peakBytes(): number | undefined {
  if (process.platform !== "linux") return undefined;
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]);
}
