import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { MAX_PIXELS, type Pixels } from "@tenfold/reader";
import type { SharpOptions } from "sharp";
import { sharp } from "./sharp.js";

const MAX_BYTES = 2 ** 30;
const FORMATS = "Tenfold reads JPEG, PNG, WebP and TIFF";
// Cameras write harmless oddities that the default, "warning", would refuse.
const INPUT: SharpOptions = { autoOrient: true, limitInputPixels: MAX_PIXELS, failOn: "error" };

/** The file's pages, upright. Only a TIFF has more than one. Each is decoded when it is called. */
export async function openImage(path: string): Promise<(() => Promise<Required<Pixels>>)[]> {
  const bytes = readBytes(path);
  const signature = bytes.toString("latin1", 0, 12);
  const isTiff = /^(II[*+]\0|MM\0[*+])/.test(signature);
  // libvips would also render SVG and more, none of which a scanner or a camera writes.
  if (!isTiff && !/^(\xff\xd8|\x89PNG|RIFF....WEBP)/s.test(signature)) {
    throw new Error(`The file is ${bytes.length === 0 ? "empty" : "in another format"}. ${FORMATS}.`);
  }
  const { pages = 1 } = isTiff ? await sharp(bytes, INPUT).metadata().catch(explain) : {};
  return Array.from({ length: pages }, (_, page) => async () => {
    const { data, info } = await sharp(bytes, { ...INPUT, page })
      .raw()
      .toBuffer({ resolveWithObject: true })
      .catch(explain);
    return { data, width: info.width, height: info.height, channels: info.channels };
  });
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
  throw new Error(`The image is damaged or cut short (${message.trim().split("\n")[0]}).`);
}
