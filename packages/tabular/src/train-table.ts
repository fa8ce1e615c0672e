import type { CrossValidation, CrossValidationOptions, Fit } from "@tenfold/classifier";
import { heldOut } from "@tenfold/classifier/internal";
import { explained, requireColumn } from "@tenfold/datafiles/internal";
import { assemble } from "./assemble.js";
import { fitRows, type FitterOptions } from "./fit-rows.js";
import { fromObjects, keysOf, labelTypeOf } from "./from-objects.js";
import { TableModel } from "./table-model.js";
import { TrainingTable, type EncodingOptions } from "./training-table.js";

export interface TableOptions<Row, Key extends keyof Row>
  extends EncodingOptions<keyof Row & string>, FitterOptions {
  /** The key of the labels. */
  readonly label: Key & string;
}

export interface TableFit<
  Row extends object = Record<string, unknown>,
  Key extends keyof Row = keyof Row,
> extends Omit<Fit, "model"> {
  readonly model: TableModel<Row, Key>;
  /** On the rows that it was trained on. `crossValidateTable` measures it on unseen ones. */
  readonly trainAccuracy: number;
  /** What was assumed or changed, as sentences for a user. */
  readonly notes: string[];
}

type Source = readonly object[] | TrainingTable;
type Options = FitterOptions & EncodingOptions & { readonly label?: string };

/** Learns how each column becomes features, and fits a classifier: by default, logistic regression. */
export function trainTable<Row extends object, Key extends keyof Row>(
  rows: readonly Row[],
  options: TableOptions<Row, Key>,
): Promise<TableFit<Row, Key>>;
/** The same, of the `table` that `@tenfold/loader` read from a file. */
export function trainTable(table: TrainingTable, options?: FitterOptions): Promise<TableFit>;
export async function trainTable(source: Source, options: Options = {}): Promise<TableFit> {
  const table = prepared(source, options, "trainTable");
  const { fit, score } = await fitRows(table, options);
  const model = new TableModel(fit.model.with({ input: { format: "table", table: table.encoding } }));
  return { ...fit, model, trainAccuracy: await score(), notes: table.notes };
}

/** Scores `trainTable` by stratified folds. Each fold learns its fills, scales, categories and words anew. */
export function crossValidateTable<Row extends object, Key extends keyof Row>(
  rows: readonly Row[],
  options: TableOptions<Row, Key> & CrossValidationOptions,
): Promise<CrossValidation>;
export function crossValidateTable(
  table: TrainingTable,
  options?: FitterOptions & CrossValidationOptions,
): Promise<CrossValidation>;
export async function crossValidateTable(
  source: Source,
  options: Options & CrossValidationOptions = {},
): Promise<CrossValidation> {
  const table = prepared(source, options, "crossValidateTable");
  return heldOut(
    table.y,
    async ({ train, test }, index) => {
      const { fit, parts } = await fitRows(table, options, { index, train });
      return {
        model: fit.model,
        X: assemble(
          parts,
          test.map((place) => table.rows[place]),
        ),
      };
    },
    options,
  );
}

function prepared(source: Source, options: Options, caller: string): TrainingTable {
  try {
    if (!Array.isArray(source)) {
      if (source && "encoding" in source) return source;
      throw new TypeError("it takes an array of objects, or the `table` of @tenfold/loader's data");
    }
    if (source.length === 0) throw new RangeError("there are no rows");
    if (typeof options.label !== "string")
      throw new TypeError("the option `label` must give the labels' key");
    const names = keysOf(source);
    const table = fromObjects(source, names);
    return new TrainingTable(table, options, labelTypeOf(source, names[requireColumn(table, options.label)]));
  } catch (error) {
    throw explained(caller, error);
  }
}
