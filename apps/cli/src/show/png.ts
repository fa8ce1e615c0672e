import type { GreyImage } from "@tenfold/datasets-digits";
import type { Kind } from "../check-output.js";

/** Written into each sheet, so that a later run replaces its own sheets and nobody's photo. */
const SIGNATURE = "tenfold show";

/** How many times each pixel is repeated, for a PNG about 800 wide. */
const zoomFor = (width: number): number => Math.max(1, Math.round(800 / width));

export async function toPng({ data, width, height }: GreyImage): Promise<Uint8Array> {
  const { default: sharp } = await import("sharp");
  return sharp(data, { raw: { width, height, channels: 1 } })
    .resize({ width: width * zoomFor(width), kernel: "nearest" })
    .toColourspace("b-w")
    .withExif({ IFD0: { Software: SIGNATURE } })
    .png()
    .toBuffer();
}

export const SHEET: Kind = {
  name: "a sheet from tenfold show",
  async matches(path) {
    const { default: sharp } = await import("sharp");
    const { exif, channels, width, height } = await sharp(path).metadata();
    if (exif || channels > 1) return Boolean(exif?.includes(SIGNATURE));
    return isUnsignedSheet(await sharp(path).toColourspace("b-w").raw().toBuffer(), width, height);
  },
};

/** Version 0.1 signed nothing. Its sheets are grey pixels, enlarged to squares, in a black frame. */
function isUnsignedSheet(data: Uint8Array, width: number, height: number): boolean {
  const fits = (zoom: number): boolean =>
    data.every((grey, i) => {
      const [x, y] = [i % width, Math.floor(i / width)];
      const isFrame = Math.min(x, y, width - 1 - x, height - 1 - y) < zoom;
      return grey === (isFrame ? 0 : data[i - (y % zoom) * width - (x % zoom)]);
    });
  for (let zoom = 2; zoom < width; zoom++)
    if (width % zoom === 0 && zoom === zoomFor(width / zoom) && fits(zoom)) return true;
  return false;
}
