import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { MAX_PIXELS, type Pixels } from "@tenfold/reader";
import type { SharpOptions } from "sharp";
import { withoutOddities } from "./jpeg.js";
import { sharp } from "./sharp.js";
import { tiffPages } from "./tiff.js";

type Image = Required<Pixels>;

const MAX_BYTES = 2 ** 30;
const FORMATS = "Tenfold reads JPEG, PNG, WebP and TIFF";

/** A fax's pixels are up to twice as high as wide, or the reverse. Past this, the file's word is not believed. */
const MOST_STRETCH = 4.5;

/** The file's pages, upright. Only a TIFF has more than one. Each is decoded when it is called: call one at a time. */
export function openImage(path: string): (() => Promise<Image>)[] {
  const bytes = readBytes(path);
  const start = bytes.toString("latin1", 0, 18);
  // JPEG and TIFF have no checksums. Their decoders only warn of damage, and go on with the pixels out of place.
  if (/^(II[*+]\0|MM\0[*+])/.test(start)) {
    const { pages, isCut } = tiffPages(bytes);
    const decoders = pages.map((page) => async () => {
      page.select();
      return decode(bytes, "warning", page.aspect);
    });
    return isCut ? [...decoders, async () => explain(new Error("a page is missing"))] : decoders;
  }
  if (start.startsWith("\xff\xd8")) {
    const aspect = /^.{6}JFIF\0.{7}/s.test(start) ? bytes.readUInt16BE(14) / bytes.readUInt16BE(16) : 1;
    return [
      () => decode(bytes, "warning", aspect).catch(() => decode(withoutOddities(bytes), "warning", aspect)),
    ];
  }
  if (/^(\x89PNG|RIFF....WEBP)/s.test(start)) return [() => decode(bytes, "error", pngAspect(bytes))];
  // libvips would also render SVG and more, none of which a scanner or a camera writes.
  throw new Error(`The file is ${bytes.length === 0 ? "empty" : "in another format"}. ${FORMATS}.`);
}

/** `aspect` is a stored pixel's height over its width. The image is stretched to make its pixels square. */
async function decode(bytes: Buffer, failOn: SharpOptions["failOn"], aspect: number): Promise<Image> {
  try {
    const image = sharp(bytes, { autoOrient: true, limitInputPixels: MAX_PIXELS, failOn });
    if (aspect !== 1 && Math.max(aspect, 1 / aspect) < MOST_STRETCH) {
      const { autoOrient: upright, orientation = 1 } = await image.metadata();
      // From 5 on, an orientation swaps the axes.
      const taller = orientation < 5 ? aspect : 1 / aspect;
      const width = Math.round(upright.width * Math.max(1, 1 / taller));
      const height = Math.round(upright.height * Math.max(1, taller));
      if (width * height > MAX_PIXELS) throw new Error("pixel limit");
      image.resize(width, height, { fit: "fill" });
    }
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    return { data, width: info.width, height: info.height, channels: info.channels };
  } catch (error) {
    return explain(error as Error);
  }
}

/** From the pHYs chunk, which has pixels per unit across and then down, and comes before the pixels. */
function pngAspect(bytes: Buffer): number {
  const head = bytes.subarray(0, Math.max(0, bytes.indexOf("IDAT")));
  const at = head.indexOf("\0\0\0\x09pHYs");
  return at < 0 ? 1 : head.readUInt32BE(at + 8) / head.readUInt32BE(at + 12);
}

function readBytes(path: string): Buffer {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file) throw new Error("There is no such file or folder.");
  if (file.isDirectory()) {
    accessSync(path, constants.R_OK);
    throw new Error(`The folder holds no images. ${FORMATS}.`);
  }
  if (!file.isFile()) throw new Error("This is a device or a pipe. Name an image file.");
  if (file.size > MAX_BYTES) throw new Error("The file is over the limit of 1 GiB.");
  return readFileSync(path);
}

function explain({ message }: Error): never {
  if (message.includes("pixel limit")) {
    throw new Error(`The image is over the limit of ${MAX_PIXELS / 1e6} megapixels. Scale it down.`);
  }
  // Decodings share libvips's one buffer of errors, so another may have taken the detail.
  const [detail] = message
    .replace(/^(Warning treated|Unknown error).*/, "")
    .trim()
    .split("\n");
  throw new Error(`The image is damaged or cut short${detail && ` (${detail})`}.`);
}
