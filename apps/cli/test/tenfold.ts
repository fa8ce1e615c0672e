import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";

export { scratch } from "@tenfold/config/testing";

export const BIN = fileURLToPath(new URL("../bin/tenfold.js", import.meta.url));

/** Runs the built command, and gives `{ code, stdout, stderr, json }`. */
export const tenfold = (...args) => run(process.execPath, [BIN, ...args]);

/** The same, inside a line of bash where `"$@"` stands for the command. */
export const inShell = (line, ...args) => run("bash", ["-c", line, "bash", process.execPath, BIN, ...args]);

/** The same, with a module that each thread runs first. */
export const preloaded = (code, ...args) =>
  run(process.execPath, [`--import=data:text/javascript,${encodeURIComponent(code)}`, BIN, ...args]);

function run(program, args) {
  return new Promise((resolve) => {
    const env = { ...process.env, FORCE_COLOR: undefined };
    const child = execFile(program, args, { env, maxBuffer: 2 ** 28 }, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr, json: () => JSON.parse(stdout) }),
    );
    child.stdin.end();
  });
}
