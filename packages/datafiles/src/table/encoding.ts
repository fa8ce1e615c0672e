/** One column of the training file. */
export interface Column {
  /** Empty where the file gave none. */
  readonly name: string;
  readonly role: "feature" | "label" | "ignored";
  /** For a column of text. As a feature it becomes one column of X for each category, in this order. */
  readonly categories?: readonly string[];
}

/** How a table became X and y. It is plain JSON, to be kept with the model and given back at prediction. */
export interface Encoding {
  /** Whether the training file named its columns. */
  readonly header: boolean;
  readonly columns: readonly Column[];
}

/** A model's encoding may come from `@tenfold/tabular`. It serves here only if it has none of that package's additions. */
export function assertPlain({ columns }: Encoding): void {
  const full: readonly (Column & { kind?: string; gaps?: number; pooled?: readonly string[] })[] = columns;
  const isPlain = full.every(
    ({ role, kind, gaps, pooled }) =>
      role !== "feature" || !(kind === "date" || kind === "text" || gaps || pooled?.length),
  );
  if (!isPlain)
    throw new TypeError(
      "this encoding has gaps, pooled categories, dates or text. Read its data with @tenfold/loader",
    );
}

/** The name of each column of X: `age`, `colour=red`, or `3` for the file's third column where it has no header. */
export function featureNames(encoding: Encoding): string[] {
  assertPlain(encoding);
  return encoding.columns.flatMap(({ name, role, categories }, j) => {
    if (role !== "feature") return [];
    const title = name || String(j + 1);
    return categories ? categories.map((category) => `${title}=${category}`) : [title];
  });
}
