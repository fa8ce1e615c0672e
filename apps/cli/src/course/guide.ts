import { formatShape, Random, type Tensor } from "@tenfold/tensor-core";
import { randomInt } from "node:crypto";
import { paint, print, printIndented } from "../terminal/output.js";
import { drawDots, gallery, pictureOf, terminalWidth, tilesAcross } from "../terminal/pictures.js";
import { printable, wrapped } from "../terminal/text.js";
import { formatCheckpoint, formatNumber, type Checkpoint } from "./checkpoint.js";
import type { CourseData } from "./materials.js";

const GRID_ROWS = 3;
const MAX_ACROSS = 8;
const [WHAT_WIDTH, VALUE_WIDTH] = [38, 13];

/** Narrates the exercises as they run, and keeps their checkpoints. A silent one only keeps them. */
export class Guide {
  readonly checkpoints: Checkpoint[] = [];
  private readonly silent: boolean;

  constructor({ silent }: { silent: boolean }) {
    this.silent = silent;
  }

  heading(name: string, title: string): void {
    if (!this.silent) print(`\n${paint(["bold", "cyan"], name)}  ${paint("bold", title)}`);
  }

  say(text: string, style: "reset" | "dim" | "yellow" = "reset"): void {
    const lines = wrapped(printable(text), Math.min(terminalWidth(), 100) - 2);
    this.draw(style === "reset" ? lines : lines.map((line) => paint(style, line)));
  }

  draw(lines: readonly string[]): void {
    if (!this.silent) printIndented(lines);
  }

  sizes(matrices: Record<string, readonly number[]>): void {
    const sizes = Object.entries(matrices).map(([name, shape]) => `${name} ${formatShape(shape)}`);
    this.say(sizes.join(", "), "dim");
  }

  digits({ X, image }: Pick<CourseData, "image"> & { X: Tensor }): void {
    if (!image || this.silent) return;
    const across = Math.min(MAX_ACROSS, tilesAcross(Math.min(image.width / 2, 16)));
    const rows = new Random(randomInt(2 ** 32)).permutation(X.rows).subarray(0, GRID_ROWS * across);
    const tiles = Array.from(rows, (row) => ({
      lines: drawDots(pictureOf(X.row(row), image)),
      captions: [],
    }));
    this.draw(["", ...gallery(tiles, across)]);
  }

  check(checkpoint: Checkpoint): void {
    const { what, ok, also = [], cause } = checkpoint;
    const isNewCause = cause !== this.checkpoints.at(-1)?.cause;
    this.checkpoints.push(checkpoint);
    const row = (name: string, value: string, expected: string): string =>
      `${name.padEnd(WHAT_WIDTH)} ${value.padEnd(VALUE_WIDTH)}${expected}`.trimEnd();

    const [value, expected] = formatCheckpoint(checkpoint);
    const mark = ok === null ? paint("yellow", "?") : ok ? paint("green", "✓") : paint("red", "✗");
    const beside = expected ? `expected ${expected}` : ok === null ? "no expected value" : "";
    const lines = [`${mark} ${row(what, value, beside && paint("dim", beside))}`];
    for (const part of also) {
      const [got, wanted] = [
        formatNumber(part.value),
        part.expected === null ? "" : formatNumber(part.expected),
      ];
      const details = Array.isArray(part.value)
        ? [`  ${part.what}  ${got}`, `  ${"expected".padEnd(part.what.length)}  ${wanted}`]
        : [row(`  ${part.what}`, got, wanted && `expected ${wanted}`)];
      lines.push(...details.map((line) => `  ${paint("dim", line)}`));
    }
    this.draw(lines);
    if (cause && isNewCause) this.say(`Likely cause: ${cause}`, "yellow");
  }
}
