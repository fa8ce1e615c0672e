import {
  everyNumber,
  hasIdName,
  holdsCategories,
  isMostlyDistinct,
  wordsIn,
  type Table,
} from "@tenfold/datafiles/internal";
import type { Kind } from "./encoding.js";
import { parseDate, timeOfNumber } from "./kinds/parse-date.js";
import { wordsOf } from "./kinds/text.js";

/** A column is judged by this many of its distinct texts. */
const SAMPLE = 200;

/** Where this share of the texts are dates, the rest are faults. */
const DATE_SHARE = 0.9;

/** Texts of this many words, on average, are sentences. Past `MANY_TEXTS` of them, they are not a list of answers. */
const SENTENCE = 4;
const MANY_TEXTS = 50;

/** Names have at most this many words, and this share of those open with a capital. */
const NAME = { words: 6, capitals: 0.7 };

const DATE_NAME = /\b(date|datetime|timestamp|dob|birthday)\b| (at|on)$/;
const PERSON_NAME = /\b((sur|first|last|full|user)?name|e ?mail|phone)\b/;
const TEXT_NAME = /text|title|subject|desc|comment|review|message|summary|headline|note|body|memo/;

/** What a column holds. It never looks at the labels, so cross-validation need not ask again in each fold. */
export function guessKind(table: Table, j: number): Kind | "distinct" | "empty" {
  const name = (table.names?.[j] ?? "").replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, " ").toLowerCase();
  const { words, counts, numbers } = wordsIn(table, j);
  const sample = words.filter((_, k) => k % Math.ceil(words.length / SAMPLE) === 0);
  const dates = sample.filter(parseDate).length;
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total > numbers && (dates >= DATE_SHARE * sample.length || (dates > 2 && dates === sample.length - 1)))
    return "date";
  if (numbers > 0 && words.length === 0 && DATE_NAME.test(name) && areDates(table, j)) return "date";
  if (numbers + total === 0 && table.texts.get(j)?.codeOf.size === 1) return "empty";
  const isCode = numbers > 0 && hasIdName(table, j) && everyNumber(table, j, Number.isInteger);
  if (!isCode && !holdsCategories(table, j)) return numbers + total > 0 ? "number" : "empty";
  if (table.nominal?.has(j)) return "category";

  const length = mean(sample.map((text) => wordsOf(text).length));
  const isDistinct = isMostlyDistinct(table, j);
  const varies =
    isDistinct || (length >= SENTENCE && words.length > Math.min(MANY_TEXTS, Math.max(3, total / 2)));
  if (varies && total > numbers && isProse(name, sample, length)) return "text";
  return isDistinct ? "distinct" : "category";
}

function areDates(table: Table, j: number): boolean {
  return everyNumber(table, j, (value) => !Number.isNaN(timeOfNumber(value)));
}

/** Tells sentences from names, addresses and codes. */
function isProse(name: string, texts: readonly string[], length: number): boolean {
  // Codes such as 7590-VHVEG have several words but no spaces.
  const spaced = mean(texts.map((text) => Number(/\s|[^\p{sc=Latin}\P{L}]{4}/u.test(text))));
  if (length < 1.5 || spaced < 0.5) return false;
  if (TEXT_NAME.test(name) || length > NAME.words) return true;
  const initials = texts.flatMap((text) => text.match(/(?<![\p{L}\p{M}'’])\p{L}/gu) ?? []);
  const capitals = mean(initials.map((initial) => Number(initial !== initial.toLowerCase())));
  return capitals < NAME.capitals && !PERSON_NAME.test(name);
}

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
