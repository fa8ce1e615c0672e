import { loadModel, saveModel, type Model } from "@tenfold/classifier";
import { explained, keyOf } from "@tenfold/datafiles/internal";
import { encodeTable, type Encoded, type EncodeOptions } from "./encode-table.js";
import { encodingOf, isFeature, isLabel, type TableEncoding } from "./encoding.js";
import { fromObjects, keysOf } from "./from-objects.js";
import { typedLabel } from "./labels.js";
import type { DateOptions } from "./open-columns.js";

/** A row to predict for. It needs neither the label nor the columns that were left out, and any value may be null. */
export type Input<Row> = string extends keyof Row
  ? object
  : { readonly [Key in keyof Row]?: Row[Key] | null };

/** The type of the labels, as the training rows had them. */
export type LabelOf<Row, Key extends keyof Row> = unknown extends Row[Key]
  ? string | number | boolean | bigint | Date
  : NonNullable<Row[Key]>;

/** A classifier together with its table's encoding, so that it takes plain objects. `Key` names the label. */
export class TableModel<Row extends object = Record<string, unknown>, Key extends keyof Row = keyof Row> {
  readonly encoding: TableEncoding;
  readonly classes: readonly LabelOf<Row, Key>[];

  /** `classifier` takes the X that `encode` gives. */
  constructor(readonly classifier: Model) {
    const encoding = encodingOf(classifier);
    if (!encoding) {
      throw new TypeError(
        "TableModel: the model was trained on arrays, or by an earlier release. Give it data with @tenfold/loader.",
      );
    }
    this.encoding = encoding;
    const label = encoding.columns.find(isLabel);
    this.classes = classifier.classes.map((own) => typedLabel(own, label) as LabelOf<Row, Key>);
  }

  /** The most probable class of one row, or of each. */
  predict(rows: readonly Input<Row>[], options?: DateOptions): LabelOf<Row, Key>[];
  predict(row: Input<Row>, options?: DateOptions): LabelOf<Row, Key>;
  predict(rows: Input<Row> | readonly Input<Row>[], options?: DateOptions): unknown {
    const { classifier, classes } = this;
    const { X } = this.#encode("predict", [rows].flat(), { ...options, label: false });
    const labels = classifier.predict(X).map((label) => classes[classifier.classes.indexOf(label)]);
    return Array.isArray(rows) ? labels : labels[0];
  }

  /** The probability of each of `classes`, for one row or for each. */
  probabilities(rows: readonly Input<Row>[], options?: DateOptions): number[][];
  probabilities(row: Input<Row>, options?: DateOptions): number[];
  probabilities(rows: Input<Row> | readonly Input<Row>[], options?: DateOptions): unknown {
    const { X } = this.#encode("probabilities", [rows].flat(), { ...options, label: false });
    const all = this.classifier.probabilities(X).toArray() as number[][];
    return Array.isArray(rows) ? all : all[0];
  }

  /** The rows as `classifier` takes them, with their labels and notes of what was filled in. */
  encode(rows: readonly Input<Row>[], options: EncodeOptions = {}): Encoded {
    return this.#encode("encode", rows, options);
  }

  /** The model file, which the `tenfold` command opens too. */
  save(): Uint8Array<ArrayBuffer> {
    return saveModel(this.classifier);
  }

  #encode(caller: string, rows: readonly unknown[], options: EncodeOptions & { label?: false }): Encoded {
    try {
      const objects = rows as readonly object[];
      const keys = keysOf(objects);
      // A key that is absent is a gap if training had gaps there. Otherwise it is more likely misspelt.
      const given = new Set(keys.map(keyOf));
      const absent = this.encoding.columns
        .filter(isFeature)
        .filter(({ name, gaps }) => (gaps > 0 || rows.length === 0) && !given.has(keyOf(name)));
      const names = this.encoding.header ? [...keys, ...absent.map(({ name }) => name)] : keys;
      return encodeTable(fromObjects(objects, names), this.encoding, options);
    } catch (error) {
      throw explained(caller, error);
    }
  }
}

/** Opens a saved model of a table. The type arguments are the rows' type and the label's key. */
export function loadTableModel<
  Row extends object = Record<string, unknown>,
  Key extends keyof Row = keyof Row,
>(file: Uint8Array | ArrayBuffer): TableModel<Row, Key> {
  return new TableModel(loadModel(file, "loadTableModel: the file"));
}
