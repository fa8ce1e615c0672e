import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";

/** Tests of outside data skip themselves without it: `describe.skipIf(!hasTestData)`. */
export const hasTestData = Boolean(process.env.TENFOLD_TEST_DATA);

/** A path inside the folder that `TENFOLD_TEST_DATA` names. */
export const testData = (...parts) => join(process.env.TENFOLD_TEST_DATA ?? "", ...parts);

/** Every engine and precision, with the relative error that a short chain of operations may have on it. */
export const ENGINES = [
  { engine: "simd", dtype: "float64", tolerance: 1e-13 },
  { engine: "simd", dtype: "float32", tolerance: 2e-5 },
  { engine: "tfjs", dtype: "float32", tolerance: 2e-5 },
] as const;

/** Runs Node in a folder, without colours, and gives `{ stdout, stderr }`. A failure rejects. */
export const node = (args, cwd) =>
  promisify(execFile)(process.execPath, args, { cwd, env: { ...process.env, FORCE_COLOR: undefined } });

/** A folder that lasts as long as the test file. `file(name, content?)` gives a path in it, and writes any content. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "tenfold-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name, content) => {
    const path = join(folder, name);
    if (content !== undefined) writeFileSync(path, content);
    return path;
  };
}
