import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PUBLISHED, ROOT } from "../workspaces.js";
import { run } from "./run.js";

/** Packs every published package once. Tests get each one's path, size and files from `inject("tarballs")`. */
export default async function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "tenfold-tarballs-"));
  const workspaces = PUBLISHED.map(({ name }) => `--workspace=${name}`);
  const packed = await run(ROOT, "npm", "pack", "--json", `--pack-destination=${folder}`, ...workspaces);
  const entries = Object.values(JSON.parse(packed)).map(({ name, filename, size, files }) => [
    name,
    { path: join(folder, filename), size, files: files.map(({ path }) => path) },
  ]);
  provide("tarballs", Object.fromEntries(entries));
  return () => rmSync(folder, { recursive: true });
}
