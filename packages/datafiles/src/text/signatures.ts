// Formats of text, told by their first lines.
import { forEachLine } from "./lines.js";

/** How many lines must have LIBSVM's form. */
const TELLING_LINES = 20;

export function isArff(text: string): boolean {
  let first = "";
  forEachLine(text, (content) => (first = content).startsWith("%"));
  return /^@(relation|attribute)\s/i.test(first);
}

/** A label and then `index:value` pairs, such as `+1 3:0.5 7:1`. Either may be absent from a line. */
export function isLibsvm(text: string): boolean {
  const lines: string[][] = [];
  forEachLine(text, (content) => {
    if (!content.startsWith("#")) lines.push(content.split("#")[0].trim().split(/\s+/, 4));
    return lines.length < TELLING_LINES;
  });
  const isPair = (word: string): boolean => /^(\d+|qid):[^:,;]*$/.test(word);
  const isLabel = (word: string): boolean => /^([\w.+-]+|\d+(,\d+)+)$/.test(word);
  const paired = lines.filter((words) => words.some(isPair));
  const fitting = lines.filter(([first, ...rest]) => (isPair(first) || isLabel(first)) && rest.every(isPair));
  // A table may hold times of day.
  const areTimes = paired.every((words) =>
    words.filter(isPair).every((word) => /^[0-2]?\d:[0-5]\d$/.test(word)),
  );
  // A faulty line or two is for the reader to name.
  return !areTimes && fitting[0] === lines[0] && fitting.length > lines.length / 2;
}
