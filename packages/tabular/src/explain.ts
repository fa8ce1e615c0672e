import { permutationImportance, type Importance, type Model } from "@tenfold/classifier";
import type { Encoding } from "@tenfold/datafiles";
import type { Explanation } from "@tenfold/logreg";
import type { Encoded } from "./encode-table.js";
import { encodingOf, type TableEncoding } from "./encoding.js";
import { featuresOf, type Feature } from "./features.js";

export interface ModelExplanation extends Explanation {
  /** Of a network, which has no coefficients: each column's permutation importance, largest first. */
  readonly importances?: (Importance & { readonly feature: string })[];
}

/**
 * What a model has learnt, under its columns' names. `data` is what `TableModel.encode` or the loader gives: the training
 * rows for an unpenalised fit's standard errors, or any labelled rows for a network's importances.
 */
export async function explain(
  given: Model | { readonly classifier: Model },
  data?: Pick<Encoded, "X" | "y">,
  options: { readonly seed?: number; readonly threads?: number } = {},
): Promise<ModelExplanation> {
  const model = "classifier" in given ? given.classifier : given;
  const table = model.input.table as TableEncoding | Encoding | undefined;
  const features = table && featuresOf(table);
  if (data && data.y.length === 0) throw new RangeError("explain: the rows need their labels.");

  if (model.kind === "mlp") {
    if (!data)
      throw new TypeError("explain: a network has no coefficients, and its importances need labelled rows.");
    const groups = features && groupBy(features, ({ column }) => column);
    const nameOf = (g: number): string => {
      const column = groups ? features[groups[g][0]].column : g;
      return table?.columns[column].name || String(column + 1);
    };
    const importances = (await permutationImportance(model, data.X, data.y, { ...options, groups }))
      .map((own, g) => ({ feature: nameOf(g), ...own }))
      .sort((a, b) => b.importance - a.importance);
    return { coefficients: [], importances, references: [], aliased: [], unbounded: [], notes: [] };
  }

  const columns = encodingOf(model)?.columns;
  const spreadOf = ({ column, type }: Feature): number => {
    const own = columns?.[column];
    return own && "scale" in own && (type === "number" || type === "days") ? own.scale : 1;
  };
  const { explainLogistic } = await import("@tenfold/logreg");
  return explainLogistic(model, {
    X: data?.X,
    y: data?.y,
    threads: options.threads,
    names: features?.map(({ name }) => name),
    spreads: columns && features?.map(spreadOf),
    categories: features && categoriesIn(features),
  });
}

/** A column's levels of one type, with what stands in for them: the pool of rare ones, and the flag of a gap. */
function categoriesIn(features: readonly Feature[]): number[][] {
  const hasLevels = ({ level, type }: Feature): boolean => level !== undefined && type !== "word";
  return groupBy(features, (own) => (hasLevels(own) ? `${own.column} ${own.type}` : undefined)).map(
    (levels) => {
      const { column } = features[levels[0]];
      const standsIn = (own: Feature): boolean =>
        own.column === column && (own.type === "rare" || own.type === "missing");
      return [...levels, ...features.flatMap((own, j) => (standsIn(own) ? j : []))];
    },
  );
}

/** The places of the features that have each key. */
function groupBy(features: readonly Feature[], keyOf: (feature: Feature) => unknown): number[][] {
  const groups = new Map<unknown, number[]>();
  features
    .map(keyOf)
    .forEach((key, j) => key === undefined || groups.get(key)?.push(j) || groups.set(key, [j]));
  return [...groups.values()];
}
