import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const BIN = fileURLToPath(new URL("../bin/tenfold.js", import.meta.url));

/** Runs the built command, and gives `{ code, stdout, stderr, json }`. */
export function tenfold(...args) {
  return new Promise((resolve) => {
    const env = { ...process.env, FORCE_COLOR: undefined };
    const child = execFile(
      process.execPath,
      [BIN, ...args],
      { env, maxBuffer: 2 ** 28 },
      (_, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr, json: () => JSON.parse(stdout) }),
    );
    child.stdin.end();
  });
}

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
