import { Random, type EngineOptions } from "@tenfold/tensor-core";
import { toDense } from "@tenfold/tensor-core/internal";
import { randomInt } from "node:crypto";
import { checkOutput } from "../check-output.js";
import { UsageError } from "../exit.js";
import { loadData, loadModel } from "../load.js";
import { readPictures, type Pictures } from "../show/readings.js";
import { SHEET } from "../show/png.js";
import { picturesAcross, printSheet, saveSheet, type Sheet } from "../show/sheet.js";
import { stepThrough } from "../show/step-through.js";
import { labelWriter } from "../terminal/labels.js";
import { paint } from "../terminal/output.js";
import { count, percent, shortened } from "../terminal/text.js";

interface Options extends EngineOptions {
  readonly model?: string;
  readonly components?: number;
  readonly count?: number;
  readonly out?: string;
  readonly force?: boolean;
  readonly label?: string;
  readonly seed?: number;
}

export async function run(source: string, options: Options): Promise<void> {
  const { out, force, components, seed = randomInt(2 ** 32) } = options;
  if (out !== undefined) {
    if (!/\.png$/i.test(out)) throw new UsageError("--out must end in .png.");
    await checkOutput(out, SHEET, { force, inputs: [source, options.model, options.label] });
  }
  const model = options.model === undefined ? undefined : await loadModel(options.model);
  const data = await loadData(source, { model, label: options.label, optionalLabel: true });
  const { image } = data.input;
  if (!image)
    throw new Error(`${source} has rows of ${count(data.X.columns, "value")}, which are not pictures.`);
  const X = toDense(data.X);
  const y = data.y.length > 0 ? data.y : undefined;
  const draw = async (sheet: Sheet): Promise<void> =>
    out === undefined ? printSheet(sheet) : saveSheet(sheet, out);
  if (components !== undefined) return draw(await eigenPictures({ X, image }, components, options));

  const order = new Random(seed).permutation(X.rows);
  const readings = model && (await readPictures(model, { X, y, image }, options));
  if (
    readings &&
    out === undefined &&
    options.count === undefined &&
    process.stdin.isTTY &&
    process.stdout.isTTY
  ) {
    return stepThrough(X.rows, (index) => readings.frame(order[index]));
  }
  const write = labelWriter(y ?? [], image);
  const caption = (row: number): string[] =>
    readings?.caption(row) ?? [y ? shortened(write(y[row]), 20) : "", paint("dim", `row ${row + 1}`)];
  const rows = order.subarray(0, options.count ?? (out === undefined ? 2 * picturesAcross(image) : 100));
  await draw({ X: X.selectRows(rows), image, shading: "ink", captions: Array.from(rows, caption) });
}

async function eigenPictures({ X, image }: Pictures, wanted: number, options: EngineOptions): Promise<Sheet> {
  const most = Math.min(X.rows - 1, X.columns);
  if (wanted > most) throw new UsageError(`This data has at most ${count(most, "principal component")}.`);
  const { pca } = await import("@tenfold/linalg");
  const { components, explained } = pca(X, { components: wanted, threads: options.threads });
  const captions = Array.from(explained, (share, i) => [`${i + 1}: ${percent(share, 1)} of variance`]);
  return { X: components, image, shading: "signed", captions };
}
