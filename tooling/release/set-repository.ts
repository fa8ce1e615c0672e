// npm trusts a workflow to publish a package only if its `repository` is the one that the workflow runs in.
import { execFileSync } from "node:child_process";
import { PUBLISHED, ROOT } from "./workspaces.js";

const { GITHUB_SERVER_URL = "https://github.com", GITHUB_REPOSITORY } = process.env;
if (!GITHUB_REPOSITORY) throw new Error("Set GITHUB_REPOSITORY to the OWNER/NAME of the repository.");

const url = `git+${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}.git`;
for (const { folder } of PUBLISHED) {
  const repository = JSON.stringify({ type: "git", url, directory: folder });
  execFileSync("npm", ["pkg", "set", "--json", `repository=${repository}`, `--workspace=${folder}`], {
    cwd: ROOT,
  });
}
