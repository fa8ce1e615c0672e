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

/** The name of each column of X: `age`, `colour=red`, or `3` for the file's third column where it has no header. */
export function featureNames({ columns }: Encoding): string[] {
  return columns.flatMap(({ name, role, categories }, j) => {
    if (role !== "feature") return [];
    const title = name || String(j + 1);
    return categories ? categories.map((category) => `${title}=${category}`) : [title];
  });
}
