// An install from git gets the root package alone, so its command must hold the workspaces within it.
// npm also runs this after a developer's own install, which starts inside the checkout and needs nothing.
import { execSync } from "node:child_process";
import { sep } from "node:path";

const startedHere = `${process.env.INIT_CWD}${sep}`.startsWith(process.cwd() + sep);

if (!startedHere || process.env.npm_command === "pack") {
  execSync("node tooling/config/build.js bundle", { stdio: "inherit" });
  execSync("tsup --config tsup.standalone.ts --silent", { cwd: "apps/cli", stdio: "inherit" });
}
