import type { ImageLayout } from "@tenfold/classifier";
import { displayData, type DisplayOptions } from "@tenfold/datasets-digits";
import type { Tensor } from "@tenfold/tensor-core";
import { saveFile } from "../save.js";
import { print } from "../terminal/output.js";
import { drawShaded, gallery, pictureOf, tilesAcross } from "../terminal/pictures.js";
import { table } from "../terminal/table.js";
import { count, printable } from "../terminal/text.js";

/** Pictures to draw together, one in each row of X. */
export interface Sheet {
  readonly X: Tensor;
  readonly image: ImageLayout;
  readonly shading: DisplayOptions["shading"];
  /** For each picture, the lines below it. */
  readonly captions: readonly (readonly string[])[];
}

/** A PNG's pixels are repeated until it is about this wide. */
const PNG_WIDTH = 800;

export const picturesAcross = (image: ImageLayout): number =>
  tilesAcross(pictureOf(new Uint8Array(image.width * image.height), image).width);

export function printSheet({ X, image, shading, captions }: Sheet): void {
  const tiles = captions.map((lines, i) => ({
    lines: drawShaded(pictureOf(X.row(i), image, shading)),
    captions: lines,
  }));
  print(gallery(tiles, picturesAcross(image)).join("\n"));
}

/** Writes the pictures as a PNG, and prints the first line of each one's caption in the same grid. */
export async function saveSheet({ X, image, shading, captions }: Sheet, path: string): Promise<void> {
  const { default: sharp } = await import("sharp");
  const columns = Math.ceil(Math.sqrt(X.rows));
  const { data, width, height } = displayData(X, image.width, { order: image.order, shading, columns });
  const png = await sharp(data, { raw: { width, height, channels: 1 } })
    .resize({ width: width * Math.max(1, Math.round(PNG_WIDTH / width)), kernel: "nearest" })
    .toColourspace("b-w")
    .png()
    .toBuffer();
  await saveFile(path, png);

  const rows: string[][] = [];
  for (let i = 0; i < X.rows; i += columns)
    rows.push(captions.slice(i, i + columns).map(([first = ""]) => first));
  if (rows[0][0]) print(table(rows).join("\n"));
  print(`Wrote ${count(X.rows, "picture")} to ${printable(path)}.`);
}
