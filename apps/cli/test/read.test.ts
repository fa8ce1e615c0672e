import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { hasTestData, testData } from "@tenfold/config/testing";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { preloaded, scratch, tenfold } from "./tenfold.js";

const SAMPLE = fileURLToPath(new URL("../../../docs/images/sample.jpg", import.meta.url));
const POSTCODE = { left: 100, top: 60, width: 330, height: 140 };
const postcode = await sharp(SAMPLE).extract(POSTCODE).png().toBuffer();
const blank = await sharp({ create: { ...POSTCODE, channels: 3, background: "white" } })
  .png()
  .toBuffer();

const file = scratch();
const folder = (name, contents) => {
  mkdirSync(file(name), { recursive: true });
  for (const [entry, content] of Object.entries(contents)) file(`${name}/${entry}`, content);
  return file(name);
};
const resultsOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const digitsOf = ({ lines }) => lines?.map(({ digits }) => digits).join("|");

it("prints the sample's numbers, and draws them without touching a photo", async () => {
  const photo = file("photo.png", postcode);
  const [drawn, refused] = await Promise.all([
    tenfold("read", SAMPLE, "--annotate", file("drawn.png")),
    tenfold("read", "--annotate", photo, SAMPLE),
  ]);
  expect(drawn).toMatchObject({ code: 0, stdout: "8004\n1250.75\n031 926 47 58\n" });
  const pixels = await sharp(file("drawn.png")).removeAlpha().raw().toBuffer();
  expect(pixels.includes(Buffer.from("0a7d33".repeat(20), "hex"))).toBe(true);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("would overwrite") });
  expect(readFileSync(photo)).toEqual(postcode);
});

it("reads the same number in each format and EXIF orientation", async () => {
  // How a camera would have stored the upright picture: degrees to turn it after any mirroring.
  const stored = [[0], [0, true], [180], [180, true], [270, true], [270], [90, true], [90]];
  const images = {
    "a.webp": sharp(postcode).webp(),
    "b.TIF": sharp(postcode).tiff(),
    "c [16 bits].png": sharp(postcode).toColourspace("grey16").png(),
    "d.jpeg": sharp(postcode).toColourspace("cmyk").jpeg(),
  };
  for (const [i, [degrees, mirrored = false]] of stored.entries()) {
    const mirror = await sharp(postcode).flop(mirrored).toBuffer();
    images[`turned${i + 1}.jpg`] = sharp(mirror)
      .rotate(degrees)
      .withMetadata({ orientation: i + 1 })
      .jpeg();
  }
  for (const name in images) images[name] = await images[name].toBuffer();
  const results = resultsOf(await tenfold("read", folder("formats", images), "--json"));
  expect(results.map(digitsOf)).toEqual(Array(12).fill("8004"));
  for (const { lines } of results)
    expect(Object.values(lines[0].box)).toBeNear(Object.values(results[0].lines[0].box), 3);
});

it("reports each bad file and goes on, in natural order", async () => {
  const jpeg = readFileSync(SAMPLE);
  const huge = Buffer.from(jpeg);
  huge.writeUInt32BE(0x40004000, huge.indexOf(Buffer.from("ffc00011", "hex")) + 5);
  const scans = folder("mixed", {
    "1.jpg": jpeg.subarray(0, 5000),
    "2.jpg": "<html>",
    "3.png": "",
    "4.jpg": huge,
    "9.png": blank,
    "10.png": postcode,
    "11.tif": await sharp([postcode, blank], { join: { animated: true } })
      .tiff()
      .toBuffer(),
    "._10.png": "metadata",
    "notes.txt": "not an image",
  });
  const run = await tenfold("read", scans, file("missing.jpg"), "--json", "--annotate", file("drawings"));
  expect(run.code).toBe(1);
  expect(resultsOf(run).map((result) => [basename(result.file), result.error ?? digitsOf(result)])).toEqual([
    ["1.jpg", expect.stringContaining("damaged or cut short")],
    ["2.jpg", expect.stringContaining("another format")],
    ["3.png", expect.stringContaining("empty")],
    ["4.jpg", expect.stringContaining("120 megapixels")],
    ["9.png", ""],
    ["10.png", "8004"],
    ["11.tif", "8004"],
    ["11.tif", ""],
    ["missing.jpg", expect.stringContaining("no such file")],
  ]);
  expect(readdirSync(file("drawings")).sort()).toEqual([
    "10.png.read.jpg",
    "11.tif.read.page1.jpg",
    "11.tif.read.page2.jpg",
    "9.png.read.jpg",
  ]);
});

it("marks a doubtful line, and says when there is no number", async () => {
  const run = await tenfold("read", file("short.png", postcode), file("blank.png", blank), "--digits", "3");
  expect(run.stdout).toMatch(/^\S+short\.png: [\d .,/-]+ {2}\? doubtful \(\d+% sure\): wrong-format\n$/);
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("blank.png: No number found.") });
});

it("holds each line to a pattern, and refuses one that is no expression", async () => {
  const image = file("pattern.png", postcode);
  const [fitting, other, broken] = await Promise.all(
    ["8\\d+", "\\d/\\d", "(8"].map((pattern) => tenfold("read", image, "--pattern", pattern)),
  );
  expect(fitting.stdout).toBe("8004\n");
  expect(other.stdout).toContain("wrong-format");
  expect([broken.code, broken.stderr]).toEqual([2, expect.stringContaining("Invalid regular expression")]);
});

it("turns a folder of forms into a table", async () => {
  const fields = [
    { name: "postcode", box: { x: 110, y: 70, width: 320, height: 120 }, digits: 4 },
    { name: "=phone", box: { x: 110, y: 305, width: 790, height: 130 } },
    { name: "code", box: { x: 600, y: 50, width: 250, height: 100 } },
  ];
  const form = file("form.json", `\ufeff${JSON.stringify({ width: 930, height: 510, fields })}`);
  const scans = folder("forms", {
    "a.jpg": readFileSync(SAMPLE),
    "b.jpg": await sharp(SAMPLE).resize(500).toBuffer(),
    "c.png": postcode,
  });
  const [run, wrong] = await Promise.all([
    tenfold("read", scans, "--fields", form),
    tenfold("read", scans, "--fields", file("broken.json", "{")),
  ]);
  expect(run.stdout.replaceAll(scans, "").replace(/[\\/]/g, "").split("\n")).toEqual([
    `"file","postcode","'=phone","code","doubtful","error"`,
    `"a.jpg","8004","031 926 47 58","","code",""`,
    `"b.jpg","8004","031 926 47 58","","code",""`,
    expect.stringMatching(/^"c.png","","","","postcode; =phone; code","The image is 330×140/),
    "",
  ]);
  expect(wrong).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("not valid JSON") });
});

it("keeps its order and its results on several threads", async () => {
  const names = Array.from({ length: 200 }, (_, i) => `${i}.png`);
  const small = await sharp(postcode).resize(130).toBuffer();
  const scans = folder("many", Object.fromEntries(names.map((name, i) => [name, i % 4 ? "" : small])));
  const results = resultsOf(await tenfold("read", scans, "--json", "--threads", "2"));
  expect(results.map((result) => [basename(result.file), digitsOf(result)])).toEqual(
    names.map((name, i) => [name, i % 4 ? undefined : "8004"]),
  );
});

it.skipIf(availableParallelism() < 2).each([
  ["cannot start", `threads.Worker = function () { fail(); }; syncBuiltinESMExports();`],
  ["fails as it starts", `if (threads.parentPort) fail();`],
  ["dies with files in hand", `if (threads.parentPort) threads.parentPort.postMessage = fail;`],
])("reads every file when a thread %s", async (_, fault) => {
  const code = `
    import { writeSync } from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import threads from "node:worker_threads";
    const fail = () => { writeSync(2, "failed"); throw new Error(); };
    ${fault}`;
  const run = await preloaded(code, "read", ...Array(60).fill(SAMPLE), "--json", "--threads", "2");
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("failed") });
  expect(resultsOf(run).map(digitsOf)).toEqual(Array(60).fill("8004|125075|0319264758"));
});

it("follows links to folders, and says which it passes over", async () => {
  const scans = folder("linked/scans", { "a.png": postcode });
  folder("linked/other", { "b.png": postcode });
  folder("linked/unasked", { "c.png": postcode });
  const links = {
    "scans/more": "../other",
    "other/back": "../scans",
    "scans/up": "..",
    "scans/gone": "nowhere",
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, file(`linked/${link}`), "dir");
  const run = await tenfold("read", scans, "--json");
  expect(resultsOf(run).map((result) => relative(scans, result.file).replace("\\", "/"))).toEqual([
    "a.png",
    "more/b.png",
  ]);
  expect([run.code, run.stderr.match(/\w+(?=: Passed over)/g)]).toEqual([0, ["gone", "back", "up"]]);
});

describe.skipIf(!hasTestData)("on real handwriting", () => {
  // Just under the model card's figures: the shares that are right and accepted, and the wrong ones accepted.
  it.each([
    ["cheques", 0.905, 0.56, 2],
    ["grid-paper", 0.944, 0.785, 0],
    ["photos", 16 / 17, 14 / 17, 0],
  ])("reads enough of the %s", async (set, leastRight, leastAccepted, mostWrong) => {
    const images = testData("handwriting", "evaluate", set);
    const rows = readFileSync(`${images}/labels.tsv`, "utf8").trim().split("\n").slice(1);
    const labels = new Map(rows.map((row) => row.replaceAll(" ", "").split("\t")));
    const results = resultsOf(await tenfold("read", images, "--json"));
    const isRight = (result) => digitsOf(result) === labels.get(basename(result.file));
    const accepted = results.filter(({ lines }) => lines.length > 0 && lines.every((line) => line.accepted));
    expect(results.filter(isRight).length / labels.size).toBeGreaterThanOrEqual(leastRight);
    expect(accepted.length / labels.size).toBeGreaterThanOrEqual(leastAccepted);
    expect(accepted.filter((result) => !isRight(result)).length).toBeLessThanOrEqual(mostWrong);
  });

  it("reads a fax at its true proportions", async () => {
    const run = await tenfold(
      "read",
      testData("faults/fax.tif"),
      "--fields",
      testData("faults/fax-form.json"),
    );
    expect(run.stdout).toContain(`"58419","30390","29169","",""`);
  });
});
