import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, closureOf, LIBRARIES, PUBLISHED, read, ROOT } from "../workspaces.js";

const names = (folder) => closureOf(folder).map(({ name }) => name);
const isGpl = ({ license }) => /GPL/.test(license);

describe("licences", () => {
  test("only matfile and the command are GPL", () => {
    const others = PUBLISHED.filter(({ license }) => license !== "MIT");
    expect(others.map(({ name, license }) => [name, license])).toEqual([
      ["@tenfold/matfile", "GPL-3.0-or-later"],
      ["tenfold", "GPL-3.0-or-later"],
    ]);
  });

  test.each(PUBLISHED)("$name has the text of its licence", ({ folder, license }) => {
    expect(read(folder, "LICENSE")).toMatch(license === "MIT" ? "MIT License" : "GNU GENERAL PUBLIC LICENSE");
  });

  const permissive = LIBRARIES.filter(({ license }) => license === "MIT").map(({ folder }) => folder);
  test.each([...permissive, "apps/demo"])("%s brings only permissive licences", (folder) => {
    const known = /^(MIT|ISC|0BSD|BSD-[23]-Clause|Apache-2\.0|BlueOak-1\.0\.0|OFL-1\.1|Zlib)$/;
    const isKnown = (license) =>
      String(license)
        .replace(/^\(|\)$/g, "")
        .split(" AND ")
        .every((one) => known.test(one));
    expect(closureOf(folder).filter(({ license }) => !isKnown(license))).toEqual([]);
  });

  test("the search follows dependencies as far as GPL code", () => {
    expect(closureOf(CLI.folder).filter(isGpl)).toContainEqual(
      expect.objectContaining({ name: "mat-for-js" }),
    );
  });
});

describe("dependencies", () => {
  test.each(["optim-fmincg", "gradcheck"])("%s has none", (name) => {
    expect(names(`packages/${name}`)).toEqual([`@tenfold/${name}`]);
  });

  test.each(["logreg", "nn"])("%s brings no data set", (name) => {
    expect(names(`packages/${name}`)).toContain("@tenfold/tensor-core");
    expect(names(`packages/${name}`).filter((found) => /mnist|datasets/.test(found))).toEqual([]);
  });

  test.each(LIBRARIES)("$name brings no native build", ({ folder }) => {
    expect(closureOf(folder).filter(({ hasInstallScript, cpu }) => hasInstallScript || cpu)).toEqual([]);
  });

  test("the root lists what the command needs when it is installed from git", () => {
    const needed = closureOf(CLI.folder)
      .filter(({ name }) => PUBLISHED.some((workspace) => workspace.name === name))
      .flatMap(({ dependencies = {} }) => Object.entries(dependencies))
      .filter(([name]) => !name.startsWith("@tenfold/"));
    expect(JSON.parse(read("package.json")).dependencies).toEqual(Object.fromEntries(needed));
  });

  test("the lockfile names no registry", () => {
    expect(read("package-lock.json").match(/"resolved": "\w+:.*/g)).toBeNull();
  });
});

test.each(PUBLISHED)("$name has a changelog for its version", ({ folder, version }) => {
  expect(read(folder, "CHANGELOG.md")).toMatch(`## ${version}`);
});

test("the name that the documents give to npx is the published command's", () => {
  expect([CLI.name, Object.keys(CLI.bin), CLI.private]).toEqual(["tenfold", ["tenfold"], undefined]);
});

test("changesets name only published packages", () => {
  const pages = readdirSync(join(ROOT, ".changeset")).filter((name) => name.endsWith(".md"));
  const named = pages.flatMap(
    (page) => read(".changeset", page).match(/(?<=^"?)[@\w/-]+(?="?: (major|minor|patch)$)/gm) ?? [],
  );
  expect(named.filter((name) => !PUBLISHED.some((workspace) => workspace.name === name))).toEqual([]);
});
