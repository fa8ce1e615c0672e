import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inject, onTestFinished } from "vitest";
import { closureOf } from "../workspaces.js";
import { run } from "./run.js";

/** An empty npm project outside the checkout, which lasts as long as the test. */
export function emptyProject() {
  const folder = mkdtempSync(join(tmpdir(), "tenfold-project-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "package.json"), "{}");
  return folder;
}

export const install = (project, ...args) =>
  run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error", ...args);

/** A project with one workspace's tarball, and those of the workspaces that it needs. No install script runs. */
export async function projectWith(folder) {
  const project = emptyProject();
  const tarballs = closureOf(folder).flatMap(({ name }) => inject("tarballs")[name]?.path ?? []);
  await install(project, "--ignore-scripts", ...tarballs);
  return project;
}
