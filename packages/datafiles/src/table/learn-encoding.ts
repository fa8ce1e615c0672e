import { reasonOf } from "../errors.js";
import { categoriesOf, holdsCategories } from "./categories.js";
import { chooseLabel, requireColumn } from "./choose-label.js";
import type { Column, Encoding } from "./encoding.js";
import { columnOf, keyOf, listed, tally, titleOf, type Table } from "./table.js";

interface RoleOptions {
  label?: string | number | false;
  optionalLabel?: boolean;
  ignore?: readonly (string | number)[];
}

/** Names of row numbers and keys, among them the blank and `Unnamed: 0` that R and pandas write. */
const ID_NAME =
  /^(|#|no\.?|nr\.?|index|idx|row|row[ _.]?(names?|number)|unnamed: \d+)$|(^|[ _.-])id$|^id[ _.-]/i;

/** Gives each column its role and its categories, and notes what was assumed. */
export function learnEncoding(table: Table, { label, optionalLabel, ignore = [] }: RoleOptions): Encoding {
  const all = Array.from({ length: table.width }, (_, j) => j);
  const ignored = new Set(ignore.map((wanted) => requireColumn(table, wanted)));
  const given = label === undefined || label === false ? undefined : requireColumn(table, label);
  const automatic = all.filter((j) => j !== given && !ignored.has(j));
  const identifiers = automatic.filter((j) => !isEmpty(table, j) && isIdentifier(table, j));
  for (const j of [...identifiers, ...automatic.filter((column) => isEmpty(table, column))]) ignored.add(j);
  let labelColumn = given;
  try {
    if (label === undefined)
      labelColumn = chooseLabel(
        table,
        all.filter((j) => !ignored.has(j)),
      );
  } catch (error) {
    if (!optionalLabel) throw error;
    table.notes.push(`No column is taken as the label, since ${reasonOf(error)}.`);
  }

  const columns = all.map((j): Column => {
    const name = table.names?.[j] ?? "";
    const role = j === labelColumn ? "label" : ignored.has(j) ? "ignored" : "feature";
    const cells = role !== "ignored" && table.texts.has(j) && columnOf(table, j);
    return cells && holdsCategories(cells) ? { name, role, categories: categoriesOf(cells) } : { name, role };
  });
  if (!columns.some((column) => column.role === "feature"))
    throw new Error("it has no columns to learn from, only a label or identifiers");

  const titles = (chosen: number[]): string => listed(chosen.map((j) => `column ${titleOf(table, j)}`));
  const encoded = all.filter((j) => columns[j].role === "feature" && columns[j].categories);
  if (identifiers.length > 0)
    table.notes.push(`Left out as naming rows, not describing them: ${titles(identifiers)}.`);
  if (encoded.length > 0) table.notes.push(`One-hot encoded as text: ${titles(encoded)}.`);
  return { header: table.names !== undefined, columns };
}

/** A margin that a spreadsheet left: no name and no cells. */
function isEmpty(table: Table, j: number): boolean {
  const text = table.texts.get(j);
  if (table.names?.[j] || text?.codeOf.size !== 1 || !text.codeOf.has("")) return false;
  return !text.codes.subarray(0, table.rows).includes(0);
}

/** Nothing can be learnt from a key, and in a file sorted by class it gives the answer away. */
function isIdentifier(table: Table, j: number): boolean {
  const name = table.names?.[j];
  const named = name !== undefined && (ID_NAME.test(keyOf(name)) || /[a-z](Id|ID)$/.test(name));
  if (!named && !table.texts.has(j)) return false;
  const cells = columnOf(table, j);
  const distinct = tally(cells).size;
  if (
    named &&
    distinct >= 0.9 * table.rows &&
    cells.every((cell) => typeof cell === "string" || Number.isInteger(cell))
  ) {
    return true;
  }
  const unique = distinct > 50 ? distinct > table.rows / 2 : distinct === table.rows && distinct >= 10;
  return unique && holdsCategories(cells);
}
