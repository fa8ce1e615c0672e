import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fromThetas } from "@tenfold/classifier";
import { writeMat } from "@tenfold/matfile";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { checkPlace } from "../src/check-output.js";
import { saveFiles } from "../src/save.js";
import { saveFit } from "../src/train/save-fit.js";
import { inShell, scratch, tenfold } from "./tenfold.js";

const SAMPLE = fileURLToPath(new URL("../../../docs/images/sample.jpg", import.meta.url));
const file = scratch();
const table = file("table.csv", "a,label\n1,x\n2,x\n3,y\n4,y\n");
const photo = await sharp(SAMPLE).resize(800).toColourspace("b-w").png().toBuffer();

let folders = 0;
const inNewFolder = (name) => (mkdirSync(file(`${++folders}`)), file(`${folders}/${name}`));
const filesBeside = (path) =>
  Object.fromEntries(
    readdirSync(dirname(path)).map((name) => [name, readFileSync(join(dirname(path), name), "base64")]),
  );

/** Each way of writing a file, with another kind of file that has such a name. */
const WRITERS = [
  ["m.safetensors", ["train", "course", "--max-iterations", "1", "--out"], "a,b\n1,2\n"],
  ["e.safetensors", ["export", "course", "--out"], `\x02\0\0\0\0\0\0\0{}`],
  ["m.mat", ["export", "course", "--out"], writeMat({ all_theta: [[1, 2]], X: [[1], [2]], y: [1, 2] })],
  ["m.json", ["export", "course", "--out"], `{"name": "mine"}`],
  ["sheet.png", ["show", "course", "--out"], photo],
  ["drawing.png", ["read", SAMPLE, "--annotate"], photo],
];

describe.concurrent.each(WRITERS)("writing %s", (name, command, other) => {
  it("replaces another kind of file only with --force, and its own kind freely", async () => {
    const path = inNewFolder(name);
    writeFileSync(path, other);
    const before = filesBeside(path);
    const refused = await tenfold(...command, path);
    expect([refused.code > 0, filesBeside(path)]).toEqual([true, before]);
    expect(refused.stderr).toMatch(/would overwrite .* add --force/);
    expect((await tenfold(...command, path, "--force")).code).toBe(0);
    expect(filesBeside(path)).not.toEqual(before);
    expect((await tenfold(...command, path)).code).toBe(0);
  });

  // Past this limit a write comes up short and the next fails, as on a full disk.
  it.skipIf(process.platform === "win32")(
    "leaves the old files as they were if there is no room",
    async () => {
      const path = inNewFolder(name);
      writeFileSync(path, other);
      const before = filesBeside(path);
      const run = await inShell(`ulimit -f 8; "$@"`, ...command, path, "--force");
      expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(`The old ${path} is kept.`) });
      expect(run.stdout).not.toMatch(/Saved|Wrote/);
      expect(filesBeside(path)).toEqual(before);
    },
  );
});

describe.concurrent("saving", () => {
  it("replaces a file through a link, with its permissions, and leaves nothing beside it", async () => {
    const path = inNewFolder("model");
    writeFileSync(path, "old", { mode: 0o600 });
    const { mode } = statSync(path);
    symlinkSync(path, file("link"));
    await saveFiles({ [file("link")]: Buffer.from("a new one").subarray(2, 5) });
    expect([filesBeside(path), statSync(path).mode]).toEqual([{ model: btoa("new") }, mode]);
  });

  it("refuses a missing folder, and an input under any name, even with --force", async () => {
    symlinkSync(table, file("link.csv"));
    expect(() => checkPlace(file("absent/model"))).toThrow("does not exist");
    expect((await tenfold("train", table, "--out", file("link.csv"), "--force")).stderr).toContain(
      "would overwrite the input",
    );
  });

  it("keeps a stranger's file where an export's weights would go", async () => {
    file("web.weights.bin", "mine");
    expect(await tenfold("export", "course", "--out", file("web.json"))).toMatchObject({ code: 2 });
    expect([readFileSync(file("web.weights.bin"), "utf8"), existsSync(file("web.json"))]).toEqual([
      "mine",
      false,
    ]);
  });

  it("knows a sheet from before sheets were signed", async () => {
    await tenfold("show", "course", "--out", file("signed.png"));
    await sharp(file("signed.png")).toColourspace("b-w").toFile(file("unsigned.png"));
    expect((await sharp(file("unsigned.png")).metadata()).exif).toBeUndefined();
    expect((await tenfold("show", "course", "--out", file("unsigned.png"))).code).toBe(0);
  });

  it("saves nothing from a fit that was stopped before it began, and never a partial model over a file", async () => {
    const out = inNewFolder("m.safetensors");
    const stopped = (iterations) =>
      saveFit({ model: fromThetas([[[0, 1]]]), status: "cancelled", iterations }, out);
    expect([await stopped(0), filesBeside(out)]).toEqual([undefined, {}]);
    for (const ending of ["", ".partial", ".partial2"])
      expect(await stopped(1)).toBe(out.replace(/(?=\.safetensors$)/, ending));
  });
});

describe.concurrent.skipIf(process.platform === "win32")("standard output", () => {
  it("may be closed, with standard error, and the files are still saved", async () => {
    await inShell(`"$@" 2>&1 | true`, "train", table, "--out", file("piped.safetensors"));
    expect((await tenfold("evaluate", file("piped.safetensors"), table, "--json")).json().accuracy).toBe(1);
    await inShell(`"$@" 2>&1 | true`, "read", SAMPLE, SAMPLE, SAMPLE, "--annotate", file("drawings"));
    expect(readdirSync(file("drawings"))).toHaveLength(3);
  });

  it("is no failure when its reader has seen enough", async () => {
    const run = await inShell(
      `set -o pipefail; "$@" | head -1`,
      "predict",
      "course",
      "course",
      "--probabilities",
    );
    expect(run).toMatchObject({ code: 0, stderr: "" });
  });

  it.each([
    [["predict", "course", "course"]],
    [["--help"]],
    [["train", table, "--out", file("small.safetensors")]],
  ])("fails the job when there is no room for it: %j", async (command) => {
    const run = await inShell(`ulimit -f 1; "$@" >> "${file(command[0], "-".repeat(1000))}"`, ...command);
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("The output is incomplete") });
  });
});
