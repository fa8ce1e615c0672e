import type { ImageLayout } from "@tenfold/classifier";
import { displayData, type DisplayOptions } from "@tenfold/datasets-digits";
import type { Tensor } from "@tenfold/tensor-core";
import { saveFiles } from "../save.js";
import { print } from "../terminal/output.js";
import { drawShaded, gallery, pictureOf, tilesAcross } from "../terminal/pictures.js";
import { table } from "../terminal/table.js";
import { count, printable } from "../terminal/text.js";
import { toPng } from "./png.js";

/** Pictures to draw together, one in each row of X. */
export interface Sheet {
  readonly X: Tensor;
  readonly image: ImageLayout;
  readonly shading: DisplayOptions["shading"];
  /** For each picture, the lines below it. */
  readonly captions: readonly (readonly string[])[];
}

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
  const columns = Math.ceil(Math.sqrt(X.rows));
  await saveFiles({
    [path]: await toPng(displayData(X, image.width, { order: image.order, shading, columns })),
  });

  const rows: string[][] = [];
  for (let i = 0; i < X.rows; i += columns)
    rows.push(captions.slice(i, i + columns).map(([first = ""]) => first));
  if (rows[0][0]) print(table(rows).join("\n"));
  print(`Wrote ${count(X.rows, "picture")} to ${printable(path)}.`);
}
