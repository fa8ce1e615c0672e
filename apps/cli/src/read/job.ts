import type { FieldReading, Form, Line } from "@tenfold/reader";
import type { EngineOptions } from "@tenfold/tensor-core";

/** All that a thread needs to read its share of the files. */
export interface Job {
  files: { path: string; drawing?: string }[];
  /** The index of the next file that no thread has taken, in shared memory. */
  next: Int32Array;
  engine: EngineOptions;
  digits?: number;
  pattern?: string;
  form?: Form;
  /** Whether a drawing may replace any file. */
  force?: boolean;
}

/** What one image gave: its lines, its form's fields, or an error. `page` counts from 1 in a file of several. */
export interface Result {
  file: string;
  page?: number;
  lines?: Line[];
  fields?: FieldReading[];
  error?: string;
}

export type Deliver = (index: number, results: Result[]) => void;
