// From a table's raw columns to the first layer's X·W. A category picks its row of W, so nothing is one-hot encoded.
import type { Encoding } from "@tenfold/datafiles";
import { listed, quoted } from "@tenfold/datafiles/internal";
import type { Tensor } from "@tenfold/tensor-core";
import type { FeatureColumn, TableEncoding } from "../encoding.js";
import { featuresOf } from "../features.js";
import type { Graph } from "./graph.js";
import { featureBySpelling } from "./spellings.js";

export function productOfColumns(g: Graph, encoding: TableEncoding | Encoding, W: Tensor): string {
  const firstOf = new Map(
    featuresOf(encoding)
      .map(({ column }, at) => [column, at] as const)
      .reverse(),
  );
  const columns = encoding.columns.flatMap((given, j) => {
    if (given.role !== "feature") return [];
    // A plain encoding has nothing to fill a gap with, so NaN goes through.
    const plain = {
      kind: "categories" in given && given.categories ? "category" : "number",
      gaps: 0,
      pooled: [],
      fill: NaN,
    };
    const first = firstOf.get(j);
    return { ...plain, ...given, name: given.name || String(j + 1), first } as FeatureColumn & {
      first: number;
    };
  });
  const refused = columns.filter(({ kind }) => kind === "date" || kind === "text");
  if (refused.length > 0) {
    const which = listed(
      refused.map(({ name, kind }) => `${quoted(name)} (${kind === "date" ? "dates" : "free text"})`),
    );
    throw new RangeError(
      `toOnnx: ONNX cannot read column ${which} as Tenfold does. Train again with it ignored.`,
    );
  }
  for (const { name, kind } of columns) g.input(name, kind === "number" ? "double" : "string", 1);

  const [values, places]: string[][] = [[], []];
  const valueRows: number[] = [];
  const none = W.rows;
  for (const column of columns) {
    const { name, first, gaps } = column;
    if (column.kind === "number") {
      const isKnown = g.apply("Less", [g.apply("Abs", [name]), g.number(Infinity)]);
      values.push(g.apply("Where", [isKnown, name, g.number(column.fill)]));
      if (gaps > 0) values.push(g.apply("Where", [isKnown, g.number(0), g.number(1)]));
      valueRows.push(first, ...(gaps > 0 ? [first + 1] : []));
    } else if (column.kind === "category") {
      const { listed, otherwise } = featureBySpelling(column);
      const rowOf = (feature: number): number => (feature < 0 ? none : first + feature);
      const lookup = { keys_strings: [...listed.keys()], values_int64s: [...listed.values()].map(rowOf) };
      if (listed.size > 0)
        places.push(g.apply("LabelEncoder", [name], { ...lookup, default_int64: rowOf(otherwise) }));
    }
  }

  const shares: string[] = [];
  if (values.length > 0) {
    const own = W.selectRows(valueRows);
    shares.push(
      g.apply("MatMul", [g.apply("Concat", values, { axis: 1 }), g.constant("double", own.data, own.shape)]),
    );
  }
  if (places.length > 0) {
    const padded = W.concat([new Array<number>(W.columns).fill(0)]);
    const rows = g.apply("Gather", [
      g.constant("double", padded.data, padded.shape),
      g.apply("Concat", places, { axis: 1 }),
    ]);
    shares.push(g.apply("ReduceSum", [rows, g.constant("int64", [1], [1])], { keepdims: 0 }));
  }
  return shares.length > 1 ? g.apply("Add", shares) : shares[0];
}
