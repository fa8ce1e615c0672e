import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "../workspaces.js";

const withoutEnding = (path) => relative(ROOT, path).replace(/\.[jt]sx?$/, "");
const foldersIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(folder, name));

/** Each source file's relative imports, of types too. The linter keeps the packages themselves in order. */
const IMPORTS = new Map(
  ["packages", "apps", "tooling"]
    .flatMap((group) => foldersIn(join(ROOT, group)).flatMap(foldersIn))
    .filter((folder) => /[\\/](src|assembly)$/.test(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => {
      const names = ts
        .preProcessFile(readFileSync(path, "utf8"))
        .importedFiles.map(({ fileName }) => fileName);
      return [
        withoutEnding(path),
        names.filter((name) => name.startsWith(".")).map((name) => withoutEnding(join(dirname(path), name))),
      ];
    }),
);

function circlesIn(imports) {
  const [circles, seen] = [[], new Set()];
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of imports.get(file) ?? []) visit(next, [...trail, file]);
  };
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

test("no source file imports itself through others", () => {
  expect(circlesIn(IMPORTS)).toEqual([]);
});

test("the search would find a circle that a type's import closes", () => {
  const [dtypes, shapes] = ["dtypes", "shapes"].map((name) => join("packages/tensor-core/src", name));
  expect(circlesIn(new Map([...IMPORTS, [dtypes, [shapes]]])).join()).toContain(`${shapes} → ${dtypes}`);
});
