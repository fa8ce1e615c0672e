import { readdirSync, readFileSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { normalizePath, type Plugin } from "vite";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const read = (...path: string[]): string => readFileSync(join(ROOT, ...path), "utf8");

/** The start of a path from the root, as far as the folder of its package. */
const PACKAGE = /^(.*node_modules\/(@[^/]+\/)?|packages\/|apps\/)[^/]+/;

/** Their code reaches the site through no import: the bundlers' helpers, and the compiler's library. */
const TOOLS = ["vite", "rolldown", "assemblyscript"];

/** The files that went into the page or into a worker, by their package's folder. */
const bundled = new Map<string, string[]>(TOOLS.map((name) => [`node_modules/${name}`, []]));

/** A package's licence files or, where it ships none, the notices that open its bundled files. */
function noticeOf([folder, files]: [string, string[]]): string {
  const { name, version, license } = JSON.parse(read(folder, "package.json"));
  let texts = readdirSync(join(ROOT, folder))
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    // Vite goes on to list its own dependencies, none of which is in the site.
    .map((file) => read(folder, file).split("# Licenses of bundled dependencies")[0]);
  if (texts.length === 0) {
    const openings = files.map((file) => /^\s*(\/\*[^]*?\*\/|(\/\/.*\n+)+)/.exec(read(file))?.[1] ?? "");
    const notices = openings.filter((text) => /copyright/i.test(text));
    // Many differ only in their years.
    texts = [...new Map(notices.map((text) => [text.replace(/\d|\s/g, ""), text])).values()];
  }
  if (texts.length === 0) throw new Error(`${name} is bundled, but no text of its licence was found.`);
  return `${name} ${version} (${license})\n\n${texts.join("\n\n")}`;
}

function dataCredits(): string {
  const [credits] = /^## Data and credit[^]*?(?=^## )/m.exec(
    read("packages/reader/MODEL_CARD.md"),
  ) as string[];
  return `Data\n
The sample photo is composed of digits from github.com/kensanata/numbers (CC0). The credit for the course's
digits is under @tenfold/datasets-digits. The reader's network was trained and measured on these:
${credits.replace(/^.*/, "")}`;
}

/** Notes what a build bundles. Each worker is a build of its own, which ends before the page's. */
export const noteBundled = (): Plugin => ({
  name: "note-bundled",
  generateBundle(_, bundle) {
    const files = Object.values(bundle).flatMap((output) =>
      output.type === "chunk" ? output.moduleIds.filter(isAbsolute) : output.originalFileNames,
    );
    for (const file of files.map((path) => normalizePath(relative(ROOT, path)))) {
      const [folder] = PACKAGE.exec(file) ?? [];
      if (folder) bundled.set(folder, [...(bundled.get(folder) ?? []), file]);
    }
  },
});

/** Writes licences.txt. Vite's own list leaves out the fonts and all that only the workers import. */
export const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const source = [...[...bundled].map(noticeOf).sort(), dataCredits()].join(`\n${"-".repeat(80)}\n`);
    this.emitFile({ type: "asset", fileName: "licences.txt", source });
  },
};
