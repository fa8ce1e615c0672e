import { classify, type ImageLayout, type Label, type Model } from "@tenfold/classifier";
import type { EngineOptions, Tensor } from "@tenfold/tensor-core";
import { labelWriter } from "../terminal/labels.js";
import { paint } from "../terminal/output.js";
import { drawShaded, pictureOf } from "../terminal/pictures.js";
import { table } from "../terminal/table.js";
import { percent, shortened } from "../terminal/text.js";

export interface Pictures {
  readonly X: Tensor;
  readonly y?: readonly Label[];
  readonly image: ImageLayout;
}

/** What a model makes of each picture. */
interface Readings {
  caption(row: number): string[];
  /** The picture, beside its prediction and the likeliest classes. */
  frame(row: number): string[];
}

const RUNNERS_UP = 5;
const BAR = 20;

export async function readPictures(
  model: Model,
  { X, y, image }: Pictures,
  options: EngineOptions,
): Promise<Readings> {
  const { predictions, logProbabilities } = await classify(model, X, options);
  const writeWhole = labelWriter([...model.classes, ...(y ?? [])], image);
  const write = (label: Label): string => shortened(writeWhole(label), 12);
  const isWrong = (row: number): boolean => y !== undefined && y[row] !== predictions[row];
  const ranking = (row: number): [Label, number][] =>
    Array.from(logProbabilities.row(row), (log, k): [Label, number] => [
      model.classes[k],
      Math.exp(log),
    ]).sort(([, a], [, b]) => b - a);
  const verdict = (row: number): string => {
    const text = `${write(predictions[row])} (${percent(ranking(row)[0][1], 1)})`;
    return y && isWrong(row)
      ? paint("red", `${text} ✗ is ${write(y[row])}`)
      : paint("green", y ? `${text} ✓` : text);
  };

  return {
    caption: (row) => [verdict(row), paint("dim", `row ${row + 1}`)],
    frame(row) {
      const bars = ranking(row)
        .slice(0, RUNNERS_UP)
        .map(([label, p]) => [write(label), percent(p, 1), paint("cyan", "█".repeat(Math.round(BAR * p)))]);
      const text = [
        paint("dim", `Row ${row + 1} of ${X.rows}`),
        "",
        `Prediction: ${verdict(row)}`,
        "",
        ...table(bars, "rrl"),
      ];
      const picture = drawShaded(pictureOf(X.row(row), image));
      const lines = Math.max(picture.length, text.length);
      return table(Array.from({ length: lines }, (_, i) => [picture[i] ?? "", text[i] ?? ""]));
    },
  };
}
