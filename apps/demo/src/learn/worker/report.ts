import { evaluate, saveModel, type Model } from "@tenfold/classifier";
import { COURSE_IMAGE, digitOf, labelOf } from "@tenfold/datasets-digits";
import { DIGITS, type Pictures } from "../pictures.js";
import { loadDigits, sample, toPictures, type Sample, type SetName } from "./data.js";

/** How a model does on some digits. The course's label 10 is the digit 0 here. */
export interface Score {
  readonly accuracy: number;
  /** A row for each written digit, and a column for each predicted one. */
  readonly confusion: number[][];
  /** For each example, its place among the set's pictures. */
  readonly rows: Int32Array;
  readonly written: Uint8Array;
  readonly predicted: Uint8Array;
  /** Ten for each example. */
  readonly probabilities: Float32Array;
}

export interface Report extends Record<SetName, Score> {
  readonly weights: Pictures;
  /** The model, as the command line loads it. */
  readonly file: Uint8Array;
}

const outputsByDigit = ({ classes }: Model<number>): number[] =>
  DIGITS.map((digit) => classes.indexOf(labelOf(digit)));

/** The first layer's weights: a picture for each hidden unit, or without any, for each digit from 0. */
export function weightPictures(model: Model<number>): Pictures {
  const units = model.layers[0].weights.transpose();
  return toPictures(model.layers.length > 1 ? units : units.selectRows(outputsByDigit(model)), "signed");
}

/** Scores a model on the `examples` digits that it was trained on, and on the unseen ones. */
export async function report(model: Model<number>, examples?: number): Promise<Report> {
  const { training, unseen } = await loadDigits();
  return {
    training: await score(model, sample(training, examples)),
    unseen: await score(model, sample(unseen)),
    weights: weightPictures(model),
    file: saveModel(model.with({ input: { image: COURSE_IMAGE } })),
  };
}

async function score(model: Model<number>, { X, y, rows }: Sample): Promise<Score> {
  const { accuracy, confusion, predictions, logProbabilities } = await evaluate(model, X, y);
  const outputs = outputsByDigit(model);
  const logs = logProbabilities.data;
  return {
    accuracy,
    confusion: outputs.map((written) => outputs.map((predicted) => confusion[written][predicted])),
    rows,
    written: y.map(digitOf),
    predicted: Uint8Array.from(predictions, digitOf),
    probabilities: new Float32Array(logs.length).map((_, i) =>
      Math.exp(logs[i - (i % 10) + outputs[i % 10]]),
    ),
  };
}
