import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { CLI, ROOT } from "../workspaces.js";
import { emptyProject, install, projectWith } from "./project.js";
import { run } from "./run.js";

/** Enough photos that `read` starts a second thread. */
const PHOTOS = 80;

async function expectWorkingCommand(project, bin) {
  const tenfold = (...args) => run(project, bin, ...args);
  expect(JSON.parse(await tenfold("course", "--json")).ok).toBe(true);

  mkdirSync(join(project, "photos"));
  const sample = join(ROOT, "docs/images/sample.jpg");
  for (let i = 0; i < PHOTOS; i++) copyFileSync(sample, join(project, `photos/${i}.jpg`));
  const results = (await tenfold("read", "photos", "--json", "--threads", "2")).trim().split("\n");
  const { lines } = JSON.parse(await run(ROOT, "node", "apps/cli/bin/tenfold.js", "read", sample, "--json"));
  expect(lines).not.toEqual([]);
  expect(results.map((result) => JSON.parse(result).lines)).toEqual(Array(PHOTOS).fill(lines));

  const demo = spawn(bin, ["demo"], { cwd: project });
  onTestFinished(() => void demo.kill());
  const [address] = await once(demo.stdout, "data");
  expect(await (await fetch(String(address).trim())).text()).toMatch(/<title>.*Tenfold/);
}

test("the command works from its tarball", async () => {
  const project = await projectWith(CLI.folder);
  await expectWorkingCommand(project, join(project, "node_modules/.bin/tenfold"));
});

// git hands over the last commit, not the working tree.
test("the command works from a git URL", async () => {
  const project = emptyProject();
  const commit = (await run(ROOT, "git", "rev-parse", "HEAD")).trim();
  await install(project, "--allow-git=root", `git+${pathToFileURL(ROOT.slice(0, -1))}#${commit}`);
  await expectWorkingCommand(project, join(project, "node_modules/.bin/tenfold"));
});
