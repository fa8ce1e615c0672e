import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Plugin } from "vite";
import manifest from "./package.json" with { type: "json" };

const MODULE_FOLDERS = createRequire(import.meta.url).resolve.paths("preact") ?? [];

function licenceOf(name: string): string {
  const folder = MODULE_FOLDERS.map((modules) => `${modules}/${name}`).find(existsSync);
  const { version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const text = existsSync(`${folder}/LICENSE`) ? readFileSync(`${folder}/LICENSE`, "utf8") : "";
  return `${name} ${version} (${license})\n\n${text}`;
}

/** Writes licences.txt. Vite's own list leaves out the fonts and all that only the workers import. */
export const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const source = Object.keys(manifest.dependencies)
      .map(licenceOf)
      .join(`\n${"-".repeat(80)}\n`);
    this.emitFile({ type: "asset", fileName: "licences.txt", source });
  },
};
