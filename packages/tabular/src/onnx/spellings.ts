// ONNX matches strings only exactly. So the likely spellings of each category go through Tenfold's own encoding here,
// and the file lists the answers.
import type { CategoryColumn } from "../encoding.js";
import { fromObjects } from "../from-objects.js";
import { CategoryCells } from "../kinds/categories.js";
import { partsOf } from "../open-columns.js";
import { widthOf, type Lookup } from "../parts.js";

const GAPS = [
  "",
  "?",
  ".",
  "-",
  "--",
  "NA",
  "N/A",
  "#N/A",
  "<NA>",
  "NaN",
  "NULL",
  "nil",
  "None",
  "undefined",
  "missing",
  "unknown",
  "\\N",
];

/** Stands for any string that the file does not list. */
const UNSEEN = "\u0000";

function variantsOf(text: string): string[] {
  const lower = text.toLowerCase();
  const capitals = [/^./u, /(?<!\p{L})\p{L}/gu].map((first) =>
    lower.replace(first, (letter) => letter.toUpperCase()),
  );
  const value = /^(true|false)$/.test(lower) ? Number(lower === "true") : Number(text || NaN);
  const numbers = Number.isNaN(value) ? [] : [String(value), `${value}.0`];
  // Files that put a space after each comma keep it in most programs' cells.
  return [text, lower, text.toUpperCase(), ...capitals, ...numbers].flatMap((own) => [own, ` ${own}`]);
}

/** Which of the column's features is 1 for each listed spelling, and for any other. It is −1 for none. */
export function featureBySpelling(column: CategoryColumn): {
  listed: Map<string, number>;
  otherwise: number;
} {
  const spellings = [
    UNSEEN,
    ...new Set([...column.categories, ...column.pooled, ...GAPS].flatMap(variantsOf)),
  ];
  const table = fromObjects(
    spellings.map((cell) => ({ cell })),
    ["cell"],
  );
  const features = spellings.map(() => -1);
  let first = 0;
  for (const part of partsOf([column], [new CategoryCells(table, 0, column)]) as Lookup[]) {
    const { indptr, indices } = part.matrix;
    part.codes.forEach(
      (code, i) => indptr[code + 1] > indptr[code] && (features[i] = first + indices[indptr[code]]),
    );
    first += widthOf(part);
  }
  const [otherwise] = features;
  return {
    listed: new Map(spellings.flatMap((cell, i) => (features[i] === otherwise ? [] : [[cell, features[i]]]))),
    otherwise,
  };
}
