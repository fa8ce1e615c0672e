import { createReader } from "@tenfold/reader";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readDigitSet, readMnist } from "../digit-sets.js";
import { labelledImages, singleDigits, syntheticLines, type Case } from "../figures/cases.js";
import { score, scoreBand, scoreSeparators, type Outcome } from "../figures/scores.js";
import { heldOutSources } from "../sources.js";
import { amount, word } from "../synthesis/texts.js";
import { withData } from "./options.js";

const [data, fields] = withData("figures", "Print the model card's tables, from the reader at its defaults.")
  .argument("[fields]", "a folder of further sets of labelled images")
  .parse().args;
const reader = await createReader();
const heldOut = await heldOutSources(data);

async function readAll(cases: Iterable<Case> | AsyncIterable<Case>): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for await (const { image, lines, hasSigns } of cases)
    outcomes.push({ written: lines, hasSigns, read: await reader.read(image) });
  return outcomes;
}

const share = (part: number, whole: number): string =>
  whole ? `${((100 * part) / whole).toFixed(1)}% (${part})` : "";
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
const further: [string, Outcome[]][] = [];
for (const name of fields ? readdirSync(fields).sort() : [])
  further.push([`\`${name}\``, await readAll(labelledImages(join(fields, name)))]);
heading("Set", "Images", "With a number", "Right", "Accepted", "Wrong among accepted");
for (const [name, outcomes] of [...Object.entries(sets), ...further]) {
  const { numbers, right, accepted, answers, wrong } = score(outcomes);
  row(name, outcomes.length, numbers, share(right, numbers), share(accepted, numbers), share(wrong, answers));
}

heading("Confidence", "Lines", "Mean confidence", "Right");
for (const [from, to] of [
  [0, 0.5],
  [0.5, 0.9],
  [0.9, 0.99],
  [0.99, 1],
]) {
  const { count, confidence, right } = scoreBand(
    [...sets.Cheques, ...sets["Grid paper"], ...further.flatMap(([, outcomes]) => outcomes)],
    from,
    to,
  );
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

heading("Flaw", "Images", "Accepted", "Doubted for that reason");
for (const [doubt, symbol] of Object.entries({ "struck-out": "!", fading: "*", "cut-off": "|" })) {
  const outcomes = await readAll(syntheticLines(300, amount, heldOut, (label) => label.includes(symbol)));
  const lines = (test: (line: Outcome["read"][number]) => boolean): string =>
    share(outcomes.filter(({ read }) => read.some(test)).length, outcomes.length);
  row(
    `\`${doubt}\``,
    outcomes.length,
    lines((line) => line.accepted),
    lines((line) => line.doubt === doubt),
  );
}
