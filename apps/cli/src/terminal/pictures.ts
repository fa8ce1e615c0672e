import type { ImageLayout } from "@tenfold/classifier";
import { displayData, type DisplayOptions, type GreyImage } from "@tenfold/datasets-digits";
import type { NumericArray } from "@tenfold/tensor-core";
import { hasColour } from "./output.js";
import { table } from "./table.js";

/** Larger pictures are thinned to this many pixels a side. */
const MAX_SIDE = 32;

export const terminalWidth = (): number => process.stdout.columns || 80;

/** One row of X, upright. */
export function pictureOf(
  row: NumericArray,
  image: ImageLayout,
  shading: DisplayOptions["shading"] = "ink",
): GreyImage {
  const framed = displayData(row, image.width, { order: image.order, shading });
  const step = Math.ceil(Math.max(image.width, image.height) / MAX_SIDE);
  const [width, height] = [Math.ceil(image.width / step), Math.ceil(image.height / step)];
  const data = new Uint8Array(width * height).map(
    (_, i) => framed.data[(1 + step * Math.floor(i / width)) * framed.width + 1 + step * (i % width)],
  );
  return { data, width, height };
}

/** Lines of characters, each standing for a cell of pixels that it reads through `grey`. */
function drawCells(
  { data, width, height }: GreyImage,
  [across, down]: [number, number],
  character: (grey: (dx: number, dy: number) => number) => string,
): string[] {
  return Array.from({ length: Math.ceil(height / down) }, (_, line) => {
    let text = "";
    for (let x = 0; x < width; x += across) {
      text += character((dx, dy) => (x + dx < width ? (data[(line * down + dy) * width + x + dx] ?? 0) : 0));
    }
    return text;
  });
}

/** The place of each of a Braille character's eight dots, from its lowest bit. */
// prettier-ignore
const DOTS = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [0, 3], [1, 3]];
const INK = 90;

/** In Braille dots, eight pixels to a character: small, but without greys. */
export function drawDots(picture: GreyImage): string[] {
  return drawCells(picture, [2, 4], (grey) => {
    const bits = DOTS.reduce((sum, [dx, dy], bit) => sum + (grey(dx, dy) > INK ? 1 << bit : 0), 0);
    return String.fromCharCode(0x2800 + bits);
  });
}

/** In greys, two pixels to a character. */
export function drawShaded(picture: GreyImage): string[] {
  if (!hasColour)
    return drawCells(picture, [1, 2], (grey) => " ░▒▓█"[Math.round((grey(0, 0) + grey(0, 1)) / 127.5)]);
  // The 256-colour palette ends in 24 greys.
  const colour = (grey: number): number => 232 + Math.round((23 * grey) / 255);
  const lines = drawCells(
    picture,
    [1, 2],
    (grey) => `\x1b[38;5;${colour(grey(0, 0))};48;5;${colour(grey(0, 1))}m▀`,
  );
  return lines.map((line) => `${line}\x1b[0m`);
}

interface Tile {
  readonly lines: readonly string[];
  readonly captions: readonly string[];
}

/** How many tiles of a width fit across the terminal. */
export const tilesAcross = (width: number): number => Math.max(1, Math.floor(terminalWidth() / (width + 2)));

/** Drawings side by side, `across` to a row, each above its captions. */
export function gallery(tiles: readonly Tile[], across: number): string[] {
  const rows: string[][] = [];
  for (let start = 0; start < tiles.length; start += across) {
    const columns = tiles.slice(start, start + across).map(({ lines, captions }) => [...lines, ...captions]);
    if (start > 0 && tiles[0].captions.length > 0) rows.push([]);
    rows.push(...columns[0].map((_, line) => columns.map((column) => column[line])));
  }
  return table(rows);
}
