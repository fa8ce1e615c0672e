import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { hasTestData, testData } from "@tenfold/config/testing";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { openImage } from "../src/read/decode.js";
import { tiffPages } from "../src/read/tiff.js";
import { scratch } from "./tenfold.js";

const SAMPLE = fileURLToPath(new URL("../../../docs/images/sample.jpg", import.meta.url));
const file = scratch();

/** Each page's `{ data, width, height }`, or its error's message. */
async function pagesOf(bytes) {
  const pages = [];
  for (const decode of openImage(file("image", bytes)))
    pages.push(await decode().catch((error) => error.message));
  return pages;
}
const DAMAGED = expect.stringContaining("damaged or cut short");

const hex = (text) => Buffer.from(text, "hex");
const inserted = (bytes, at, more) => Buffer.concat([bytes.subarray(0, at), more, bytes.subarray(at)]);
const zeroed = (bytes) => Buffer.from(bytes).fill(0, bytes.length >> 1, (bytes.length >> 1) + 500);

describe.each([
  ["sequential", () => readFileSync(SAMPLE)],
  ["progressive", () => sharp(SAMPLE).jpeg({ progressive: true }).toBuffer()],
])("a %s JPEG", async (kind, make) => {
  const jpeg = await make();
  const scan = jpeg.indexOf(hex("ffda"));
  const ODDITIES = {
    "stray bytes between segments": inserted(jpeg, scan, hex("0000ff0001")),
    "padding before its end": inserted(jpeg, jpeg.length - 2, Buffer.alloc(100)),
    "a video after its end": Buffer.concat([jpeg, Buffer.alloc(100, 7)]),
    "an unknown JFIF version": inserted(jpeg, 2, hex("ffe000104a46494600020100000100010000")),
    "an unknown colour transform": inserted(jpeg, 2, hex("ffee000e41646f626500640000000007")),
    ...(kind === "sequential" && {
      "zeros for its scan's range": Buffer.from(jpeg).fill(
        0,
        scan + jpeg[scan + 3],
        scan + jpeg[scan + 3] + 1,
      ),
    }),
  };

  it.each(Object.keys(ODDITIES))("is the same with %s, which hides no damage", async (oddity) => {
    const [[clean], [odd]] = [await pagesOf(jpeg), await pagesOf(ODDITIES[oddity])];
    expect(odd.data?.equals(clean.data) ?? odd).toBe(true);
    const bytes = ODDITIES[oddity];
    const cut = Buffer.concat([bytes.subarray(0, 10_000), bytes.subarray(11_000)]);
    expect(await pagesOf(cut)).toEqual([DAMAGED]);
  });
});

it("takes padding from before a JPEG's restart markers, and leaves the zeros that are data", async () => {
  const jpeg = readFileSync(new URL("fixtures/restarts.jpg", import.meta.url));
  const padded = Buffer.from(
    jpeg.toString("latin1").replace(/(?=\xff[\xd0-\xd7])/g, "\0".repeat(20)),
    "latin1",
  );
  const clean = await pagesOf(jpeg);
  expect(clean).toMatchObject([{ width: 160 }]);
  for (const odd of [padded, inserted(jpeg, 20, hex("0000"))]) expect(await pagesOf(odd)).toEqual(clean);
});

describe.each([false, true])("a TIFF, BigTIFF being %s,", (bigtiff) => {
  const grey = (level) =>
    sharp({ create: { width: 32, height: 32, channels: 3, background: { r: level, g: level, b: level } } })
      .png()
      .toBuffer();
  const levels = [10, 20, 30];
  const threePages = async () =>
    sharp(await Promise.all(levels.map(grey)), { join: { animated: true } })
      .tiff({ compression: "lzw", bigtiff })
      .toBuffer();

  it("gives each page from a file that seems to have no other, so that none is counted again", async () => {
    const bytes = await threePages();
    expect((await pagesOf(bytes)).map(({ data }) => data[0])).toEqual(levels);
    for (const page of tiffPages(bytes).pages) {
      page.select();
      expect((await sharp(bytes).metadata()).pages).toBe(1);
    }
  });

  it("keeps the pages before a cut, and reports it", async () => {
    const bytes = await threePages();
    const pages = await pagesOf(bytes.subarray(0, 0.8 * bytes.length));
    expect(pages.map((page) => page.data?.[0] ?? page)).toEqual([10, 20, DAMAGED]);
  });

  it("has no page for a smaller copy", async () => {
    const bytes = await sharp(SAMPLE).tiff({ pyramid: true, bigtiff }).toBuffer();
    expect((await sharp(bytes).metadata()).pages).toBeGreaterThan(1);
    expect((await pagesOf(bytes)).map(({ width }) => width)).toEqual([930]);
  });

  it("is stretched where its resolutions differ, whichever way up it is stored", async () => {
    for (const [orientation, size] of [
      [1, [930, 1020]],
      [6, [1020, 930]],
    ]) {
      const bytes = await sharp(SAMPLE)
        .withMetadata({ orientation })
        .tiff({ xres: 8, yres: 4, bigtiff })
        .toBuffer();
      expect((await pagesOf(bytes)).map(({ width, height }) => [width, height])).toEqual([size]);
    }
  });

  it("is refused where its JPEG data is damaged", async () => {
    expect(await pagesOf(zeroed(await sharp(SAMPLE).tiff({ bigtiff }).toBuffer()))).toEqual([DAMAGED]);
  });
});

it("stretches a fax that was converted to PNG or JPEG", async () => {
  const fax = await sharp(SAMPLE).tiff({ xres: 8, yres: 4 }).toBuffer();
  const jpeg = readFileSync(SAMPLE);
  jpeg.write("00c80064", 14, "hex");
  for (const bytes of [await sharp(fax).png().toBuffer(), jpeg])
    expect(await pagesOf(bytes)).toMatchObject([{ width: 930, height: 1020 }]);
});

it.skipIf(!hasTestData)("refuses damaged.jpg, and finds one page in thumbnail.tif", async () => {
  expect(await pagesOf(readFileSync(testData("faults/damaged.jpg")))).toEqual([DAMAGED]);
  expect(await pagesOf(readFileSync(testData("faults/thumbnail.tif")))).toMatchObject([{ width: 930 }]);
});
