import { createReader } from "@tenfold/reader";
import { join } from "node:path";
import { readDigitSet, readMnist } from "../digit-sets.js";
import { labelledImages, singleDigits, syntheticLines, type Case } from "../figures/cases.js";
import { score, scoreBand, scoreSeparators, type Outcome } from "../figures/scores.js";
import { heldOutSources } from "../sources.js";
import { amount, word } from "../synthesis/texts.js";
import { withData } from "./options.js";

const [data] = withData("figures", "Print the model card's tables, from the reader at its defaults.").parse()
  .args;
const reader = await createReader();
const heldOut = await heldOutSources(data);

async function readAll(cases: Iterable<Case> | AsyncIterable<Case>): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for await (const { image, lines } of cases)
    outcomes.push({ written: lines, read: await reader.read(image) });
  return outcomes;
}

const share = (part: number, whole: number): string =>
  `${((100 * part) / (whole || 1)).toFixed(1)}% (${part})`;
const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);
function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

const sets = {
  Cheques: await readAll(labelledImages(join(data, "evaluate/cheques"))),
  "Grid paper": await readAll(labelledImages(join(data, "evaluate/grid-paper"))),
  Photos: await readAll(labelledImages(join(data, "evaluate/photos"))),
  "MNIST test": await readAll(singleDigits(await readMnist("t10k"))),
  USPS: await readAll(singleDigits(await readDigitSet(join(data, "evaluate/usps")))),
  CVL: await readAll(singleDigits(await readDigitSet(join(data, "evaluate/cvl")))),
  "Synthetic amounts": await readAll(syntheticLines(3000, amount, heldOut)),
};
heading("Set", "Images", "All digits right", "Accepted", "Wrong among accepted");
for (const [name, outcomes] of Object.entries(sets)) {
  const { right, accepted, wronglyAccepted } = score(outcomes);
  const count = outcomes.length;
  row(name, count, share(right, count), share(accepted, count), share(wronglyAccepted, accepted));
}

heading("Confidence", "Lines", "Mean confidence", "All digits right");
for (const [from, to] of [
  [0, 0.5],
  [0.5, 0.9],
  [0.9, 0.99],
  [0.99, 1],
]) {
  const { count, confidence, right } = scoreBand([...sets.Cheques, ...sets["Grid paper"]], from, to);
  row(`${from} to ${to}`, count, `${(100 * confidence).toFixed(1)}%`, share(right, count));
}

const separators = scoreSeparators(sets["Synthetic amounts"]);
heading("Separators written", "Right", "Added");
row(
  separators.written,
  share(separators.right, separators.written),
  share(separators.added, separators.written),
);

heading("Not a number", "Images", "Accepted");
for (const [name, text] of Object.entries({
  Words: word,
  Scribbles: () => "~",
  "Bare paper and noise": () => "",
})) {
  const outcomes = await readAll(syntheticLines(1000, text, heldOut));
  const accepted = outcomes.filter(({ read }) => read.some((line) => line.accepted));
  row(name, outcomes.length, share(accepted.length, outcomes.length));
}
