import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The text of a file in the repository. */
export const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");

const withManifest = (folder) => ({ folder, ...JSON.parse(read(folder, "package.json")) });

export const LIBRARIES = readdirSync(join(ROOT, "packages"))
  .filter((name) => !name.startsWith("."))
  .map((name) => withManifest(`packages/${name}`));
export const CLI = withManifest("apps/cli");
export const PUBLISHED = [...LIBRARIES, CLI];

const { packages: LOCKED } = JSON.parse(read("package-lock.json"));

/** Where Node finds `name` from the package at `path`, as a key of the lockfile. */
function locate(name, path) {
  const candidate = `${path && path + "/"}node_modules/${name}`;
  if (candidate in LOCKED) return LOCKED[candidate].link ? LOCKED[candidate].resolved : candidate;
  if (!path) throw new Error(`The lockfile has no ${name}.`);
  return locate(name, path.slice(0, Math.max(0, path.lastIndexOf("/"))));
}

/** The lockfile's entries for a workspace and for all that installing it brings. */
export function closureOf(folder) {
  const found = new Map([[folder, LOCKED[folder]]]);
  for (const [
    path,
    { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta },
  ] of found) {
    const peers = Object.keys(peerDependencies ?? {}).filter(
      (name) => !peerDependenciesMeta?.[name]?.optional,
    );
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
      const at = locate(name, path);
      found.set(at, { name, ...LOCKED[at] });
    }
  }
  return [...found.values()];
}

/** A Markdown file's code blocks in one language. */
export function blocksIn(language, ...path) {
  const pattern = new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, "gms");
  return [...read(...path).matchAll(pattern)].map(([, code]) => code);
}

/** The `js` blocks of a Markdown file that stand alone, which are those that import something. */
export function examplesIn(...path) {
  return blocksIn("js", ...path).filter((code) => /^import /m.test(code));
}
