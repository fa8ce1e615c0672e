// Installs and builds whatever is out of date, and is silent when nothing is: `node build.js TASK…`.
// It runs before anything is installed, so it imports only from Node.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (lockfile) =>
  existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {};

/** By content, since a checkout changes the lockfile's date and `npm ci` would discard a tfjs-node built by hand. */
function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(([path, { version, optional }]) =>
    path in installed ? installed[path].version === version : optional || !path.includes("node_modules/"),
  );
}

/** Shows a command's output only if it fails. */
function run(command) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1" };
  const { status, stdout, stderr } = spawnSync(command, { env, shell: true, maxBuffer: Infinity });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n${command} failed.`);
  process.exit(1);
}

if (!isInstalled()) {
  console.error("Installing and building. This takes a minute, once.");
  // A global install from git passes --global down to this one.
  run("npm ci --include=dev --global=false --no-audit --no-fund --loglevel=error");
}
run(`turbo run ${process.argv.slice(2).join(" ")} --output-logs=errors-only`);
