export interface ReadTableOptions {
  /** Whether a row names the columns. By default it is worked out. */
  header?: boolean;
  /** Says how to read `1,234` and `1.234`, where the file's other numbers do not. */
  decimal?: "." | ",";
  /** The text's encoding, such as `windows-1252`. By default it is UTF-8, or else detected. */
  charset?: string;
  /** A workbook's sheet, by name or by number from 1. By default it is the first that holds a table. */
  sheet?: string | number;
  /** Leaves out rows whose every cell is empty, such as `,,,`. By default they are kept. */
  skipBlankRows?: boolean;
  /** Words from a file like this one, which tell a header from a row of data, and what its `lone` input held. */
  known?: { names: readonly string[]; categories: readonly string[]; lone?: "text" | "value" };
}
