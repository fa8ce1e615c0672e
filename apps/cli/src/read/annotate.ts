import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Line, Pixels } from "@tenfold/reader";
import { checkOutput, type Kind } from "../check-output.js";
import { saveFiles } from "../save.js";
import { sharp } from "./sharp.js";

/** Written into each drawing, so that a later run replaces its own drawings and nobody's photo. */
const SIGNATURE = "tenfold read --annotate";
const [SHORTEST, LONGEST] = [800, 2400];
const COLOURS = { accepted: "#0a7d33", doubtful: "#c62828" };

const DRAWING: Kind = {
  name: "a drawing from --annotate",
  matches: async (path) => Boolean((await sharp(path).metadata()).exif?.includes(SIGNATURE)),
};

/** Saves the image with a box and a label on each line: green if it is accepted, and red and dashed if not. */
export async function annotate(
  image: Required<Pixels>,
  lines: readonly Line[],
  path: string,
  force?: boolean,
): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  await checkOutput(path, DRAWING, { force });
  const side = Math.max(image.width, image.height);
  const scale = Math.min(LONGEST, Math.max(SHORTEST, side)) / side;
  const [width, height] = [image.width, image.height].map((length) =>
    Math.max(1, Math.round(length * scale)),
  );
  const size = Math.round(Math.max(width, height) / 45);
  // A cropped field has no room for its label, so the drawing grows at the top.
  const header = Math.ceil(Math.max(0, ...lines.map(({ box }) => 1.7 * size - box.y * scale)));
  const marks = lines.map((line) => draw(line, scale, size, width)).join("");
  const overlay = `<svg width="${width}" height="${height + header}"><g transform="translate(0 ${header})">${marks}</g></svg>`;
  const bytes = await sharp(image.data, {
    raw: { ...image, channels: image.channels as 3 },
    limitInputPixels: false,
  })
    .resize(width, height, { fit: "fill" })
    .flatten({ background: "#999" })
    .extend({ top: header, background: "white" })
    .composite([{ input: Buffer.from(overlay) }])
    .withExif({ IFD0: { Software: SIGNATURE } })
    .toFormat(/\.png$/i.test(path) ? "png" : /\.webp$/i.test(path) ? "webp" : "jpeg")
    .toBuffer();
  await saveFiles({ [path]: bytes });
}

/** `text` holds only digits and `. , - /`, so it needs no escaping. */
function draw(
  { text, confidence, accepted, box }: Line,
  scale: number,
  size: number,
  pageWidth: number,
): string {
  const colour = accepted ? COLOURS.accepted : COLOURS.doubtful;
  const gap = size / 4;
  const [x, y] = [box.x * scale - gap, box.y * scale - gap];
  const label = `${text || "empty"}${accepted ? "" : " ?"} (${Math.floor(100 * confidence)}%)`;
  const labelWidth = (0.61 * label.length + 0.6) * size;
  const left = Math.max(0, Math.min(x + box.width * scale + 2 * gap, pageWidth) - labelWidth);
  return (
    `<rect x="${x}" y="${y}" width="${box.width * scale + 2 * gap}" height="${box.height * scale + 2 * gap}" ` +
    `fill="none" stroke="${colour}" stroke-width="${size / 9}" stroke-dasharray="${accepted ? "none" : size / 2}"/>` +
    `<rect x="${left}" y="${y - 1.35 * size}" width="${labelWidth}" height="${1.35 * size}" fill="${colour}"/>` +
    `<text x="${left + 0.3 * size}" y="${y - 0.32 * size}" font-family="monospace" font-size="${size}" ` +
    `fill="white">${label}</text>`
  );
}
