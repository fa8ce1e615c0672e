import type { Evaluation, ImageLayout, Label, Metrics } from "@tenfold/classifier";
import type { Tensor } from "@tenfold/tensor-core";
import { paint } from "../terminal/output.js";
import { drawDots, gallery, pictureOf, terminalWidth, tilesAcross } from "../terminal/pictures.js";
import { table, widthOf } from "../terminal/table.js";
import { percent, shortened } from "../terminal/text.js";

type Writer = (label: Label) => string;

const MAX_LABEL = 16;
const MAX_LISTED = 30;

/** Class indices in the order in which their labels read, which moves the course's 10 to the front as 0. */
function readingOrder(classes: readonly Label[], write: Writer): number[] {
  return [...classes.keys()].sort((a, b) =>
    typeof classes[a] === "number" ? Number(write(classes[a])) - Number(write(classes[b])) : a - b,
  );
}

/** The confusion matrix or, where it would not fit the terminal, its largest errors. */
export function drawConfusion({ classes, confusion }: Metrics, write: Writer): string[] {
  const order = readingOrder(classes, write);
  const names = classes.map((label) => shortened(write(label), MAX_LABEL));
  const cell = (i: number, j: number): string =>
    confusion[i][j] === 0 ? paint("dim", "·") : paint(i === j ? "green" : "red", String(confusion[i][j]));
  // No column is narrower than three characters.
  if (3 * classes.length < terminalWidth()) {
    const header = [paint("dim", "label \\ predicted"), ...order.map((j) => paint("bold", names[j]))];
    const rows = order.map((i) => [paint("bold", names[i]), ...order.map((j) => cell(i, j))]);
    const matrix = table([header, ...rows], "r");
    if (widthOf(matrix[0]) + 2 <= terminalWidth() || !process.stdout.isTTY) return matrix;
  }
  const errors = order.flatMap((i) => order.filter((j) => i !== j && confusion[i][j] > 0).map((j) => [i, j]));
  errors.sort(([i, j], [k, l]) => confusion[k][l] - confusion[i][j]);
  const rows = errors.slice(0, MAX_LISTED).map(([i, j]) => [names[i], names[j], cell(i, j)]);
  return [
    paint("dim", "The matrix is too wide to draw (--json has it). Its largest errors:"),
    ...table([["label", "predicted", "rows"], ...rows], "llr"),
  ];
}

export function drawClassScores({ classes, perClass, macro }: Metrics, write: Writer): string[] {
  const scores = ({ precision, recall, f1 }: typeof macro): string[] =>
    [precision, recall, f1].map((x) => percent(x, 1));
  const rows = readingOrder(classes, write).map((k) => [
    paint("bold", shortened(write(classes[k]), MAX_LABEL)),
    ...scores(perClass[k]),
    String(perClass[k].support),
  ]);
  const header = ["label", "precision", "recall", "F1", "rows"].map((title) => paint("dim", title));
  return table([header, ...rows, ["mean", ...scores(macro)]], "r");
}

/** The misread pictures whose own label the model thought least likely. */
export function drawWorstMistakes(
  { predictions, losses, logProbabilities }: Evaluation,
  { X, y, image }: { X: Tensor; y: readonly Label[]; image: ImageLayout },
  write: Writer,
): string[] {
  const across = tilesAcross(Math.max(11, Math.min(image.width / 2, 16)));
  const mistakes = [...y.keys()]
    .filter((i) => predictions[i] !== y[i])
    .sort((a, b) => losses[b] - losses[a] || a - b);
  const tiles = mistakes.slice(0, 2 * across).map((i) => {
    const probability = Math.exp(Math.max(...logProbabilities.row(i)));
    const [label, predicted] = [y[i], predictions[i]].map((each) => shortened(write(each), 4));
    return {
      lines: drawDots(pictureOf(X.row(i), image)),
      captions: [
        `${label} as ${paint("red", predicted)} ${percent(probability, 0)}`,
        paint("dim", `row ${i + 1}`),
      ],
    };
  });
  return gallery(tiles, across);
}
