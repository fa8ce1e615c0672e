import type { Encoding } from "@tenfold/datafiles";
import type { Cycle, FeatureColumn, TableEncoding } from "./encoding.js";
import { CYCLES } from "./kinds/cycles.js";

/** One column of X. */
export interface Feature {
  /** Such as `age`, `age is missing`, `town=Ely`, `town is rare`, `sold (days)`, `sold: weekday=Sat` or `note: "late"`. */
  readonly name: string;
  /** Its place in the encoding's `columns`. */
  readonly column: number;
  /** A `number` or `days` has a unit, and a `word` is a TF-IDF weight. The others are 0 or 1. */
  readonly type: "number" | "days" | "category" | "rare" | Cycle | "word" | "missing";
  /** Which category, month, weekday, hour or word. */
  readonly level?: string;
}

/** What each column of X means. It takes `readCsv`'s plain encoding too. A column with no name goes by its number. */
export function featuresOf({ columns }: TableEncoding | Encoding): Feature[] {
  return columns.flatMap((given, column) => {
    if (given.role !== "feature") return [];
    const title = given.name || String(column + 1);
    const own =
      "kind" in given ? given : { kind: given.categories ? "category" : "number", pooled: [], ...given };
    const features = describe(own as FeatureColumn, title);
    if ("gaps" in given && given.gaps > 0) features.push({ name: `${title} is missing`, type: "missing" });
    return features.map((feature) => ({ ...feature, column }));
  });
}

function describe(column: FeatureColumn, title: string): Omit<Feature, "column">[] {
  switch (column.kind) {
    case "number":
      return [{ name: title, type: "number" }];
    case "category":
      return [
        ...column.categories.map((level) => ({
          name: `${title}=${level}`,
          type: "category" as const,
          level,
        })),
        ...(column.pooled.length > 0 ? [{ name: `${title} is rare`, type: "rare" as const }] : []),
      ];
    case "date":
      return [
        { name: `${title} (days)`, type: "days" },
        ...column.cycles.flatMap((type) =>
          CYCLES[type].levels.map((level) => ({ name: `${title}: ${type}=${level}`, type, level })),
        ),
      ];
    case "text":
      return column.vocabulary.map((level) => ({ name: `${title}: "${level}"`, type: "word", level }));
  }
}
