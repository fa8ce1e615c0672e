import type { Label } from "@tenfold/classifier";
import {
  distinctCells,
  isMargin,
  labelNote,
  noteColumns,
  requireColumn,
  textClasses,
  titleOf,
  wordsIn,
  type LabelOptions,
  type Table,
} from "@tenfold/datafiles/internal";
import { chooseRoles, isKind, type ColumnOptions, type Role } from "./choose-roles.js";
import {
  isFeature,
  type FeatureColumn,
  type LabelColumn,
  type TableColumn,
  type TableEncoding,
} from "./encoding.js";
import type { Cells } from "./kinds/cells.js";
import { labelledRows, noteUnlabelled, spellingsOf, type Labelled } from "./labels.js";
import { countGaps, noteGaps, openColumns, partsOf, type DateOptions } from "./open-columns.js";
import { allRows, type Part } from "./parts.js";

export interface EncodingOptions<Name = string | number> extends ColumnOptions<Name>, DateOptions {
  /** `"standard"`, the default, penalises each number in units of its standard deviation; `"none"` in its own. */
  readonly scale?: "standard" | "none";
}

/** A table to train on, with each column read as its kind. It holds no reference to the file's cells. */
export class TrainingTable implements Labelled {
  /** The table's rows that are used: those with a label. */
  readonly rows: Int32Array;
  readonly y: Label[];
  /** As learnt from all of `rows`. */
  readonly encoding: TableEncoding;
  /** What was assumed or changed, as sentences for a user. */
  readonly notes: string[];
  readonly #cells: Cells[];

  /** Its errors are bare reasons. `labelType` is what plain objects held. */
  constructor(
    table: Table,
    options: EncodingOptions & LabelOptions,
    labelType?: LabelColumn["type"] | "string",
  ) {
    const { scale = "standard", categorical = [] } = options;
    if (scale !== "standard" && scale !== "none")
      throw new RangeError(`scale must be "standard" or "none", but is ${JSON.stringify(scale)}`);
    const roles = chooseRoles(table, options);
    const sources = roles.flatMap((kind, j) => (isKind(kind) ? { j, kind } : []));
    if (sources.length === 0) throw new Error("it has no columns to learn from, only a label or identifiers");

    const label = roles.indexOf("label");
    const isText =
      labelType !== undefined || categorical.some((wanted) => requireColumn(table, wanted) === label);
    const { rows, y, learnt } =
      label < 0 ? { rows: allRows(table.rows), y: [] } : learnLabel(table, label, isText);
    [this.rows, this.y, this.notes] = [rows, y, table.notes];
    this.#cells = openColumns(table, sources, options);

    let k = 0;
    const columns: TableColumn[] = [];
    for (const [j, role] of roles.entries()) {
      const name = table.names?.[j] ?? "";
      if (isKind(role)) columns.push(learnColumn(name, this.#cells[k++], rows));
      else if (role !== "label")
        columns.push({ name, role: "ignored", reason: role, gaps: gapsIn(table, j) });
      else {
        const type = labelType && labelType !== "string" && { type: labelType };
        columns.push({ name, role, gaps: table.rows - rows.length, ...learnt, ...type });
      }
    }
    this.encoding = {
      version: 2,
      header: table.names !== undefined,
      standardised: scale === "standard",
      ...(table.decimal === "," && { decimal: table.decimal }),
      columns,
    };
    noteRoles(table, roles, columns);
    noteGaps(
      table,
      sources,
      columns.filter(isFeature).map(({ gaps }) => gaps),
    );
  }

  /** The features of every row of the table: as in `encoding`, or as learnt anew from some of its rows. */
  parts(from?: Int32Array): Part[] {
    const columns = this.encoding.columns.filter(isFeature);
    const learnt = from ? columns.map(({ name }, k) => learnColumn(name, this.#cells[k], from)) : columns;
    return partsOf(learnt, this.#cells);
  }
}

function learnColumn(name: string, cells: Cells, rows: Int32Array): FeatureColumn {
  return { name, role: "feature", gaps: countGaps(cells, rows), ...cells.learn(rows) } as FeatureColumn;
}

function learnLabel(table: Table, j: number, isText: boolean): Labelled & { learnt?: Partial<LabelColumn> } {
  const cells = distinctCells(table, j);
  table.notes.unshift(labelNote(table, j));
  const categories = isText
    ? cells.strings.filter((_, k) => !cells.gaps[k]).sort()
    : textClasses(table, j, cells);
  const labelled = labelledRows(table, j, cells, categories);
  if (labelled.y.length === 0) throw new Error(`no row has a label in column ${titleOf(table, j)}`);
  noteUnlabelled(table, labelled);
  return { ...labelled, learnt: categories ? { categories } : spellingsOf(cells) };
}

function gapsIn(table: Table, j: number): number {
  const { counts, numbers } = wordsIn(table, j);
  return counts.reduce((left, count) => left - count, table.rows - numbers);
}

function noteRoles(table: Table, roles: readonly Role[], columns: readonly TableColumn[]): void {
  const note = (opening: string, test: (role: Role, j: number) => boolean): void =>
    noteColumns(
      table,
      opening,
      [...roles.keys()].filter((j) => test(roles[j], j)),
    );
  note("Left out as naming rows, not describing them", (role) => role === "key" || role === "distinct");
  note("Left out as empty", (role, j) => role === "empty" && !isMargin(table, j));
  note("Taken as categories", (role) => role === "category");
  note("Rare categories are pooled", (_, j) => "pooled" in columns[j] && columns[j].pooled.length > 0);
  note("Taken as dates", (role) => role === "date");
  note("Taken as free text", (role) => role === "text");
}
