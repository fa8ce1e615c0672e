// What the runner tells a contender, in JSON, and what the contender answers. The Python peers read the same.

/** Raw arrays on disk: X by rows, and y as bytes that count classes from 0. */
export interface DataFiles {
  readonly X: string;
  readonly y: string;
  readonly shape: readonly [number, number];
  readonly dtype: "float32" | "float64" | "int32";
  /** The number of columns, where X is sparse and the file holds the columns of each row's ones. */
  readonly oneHot?: number;
}

export interface Job {
  readonly task:
    | "ex3"
    | "ex4"
    | "logistic"
    | "network"
    | "cv"
    | "predict"
    | "gradient"
    | "file"
    | "read"
    | "table"
    | "command";
  readonly data?: DataFiles;
  readonly test?: DataFiles;
  readonly model?: "softmax" | "ova";
  readonly lambda?: number;
  readonly l1Ratio?: number;
  readonly tolerance?: number;
  readonly hidden?: readonly number[];
  readonly epochs?: number;
  readonly batch?: number;
  /** For `predict`: the rows in each call. */
  readonly rows?: number;
  readonly path?: string;
  /** For `read`, how many times each image is read. And whether the peer's time includes its start, as ours does. */
  readonly passes?: number;
  readonly wholeProcess?: boolean;
  readonly arguments?: readonly string[];
  readonly engine?: "simd" | "tfjs";
  /** A result counts only if its cost is at most this, and its accuracy at least that. */
  readonly maxCost?: number;
  readonly minAccuracy?: number;
}

export interface Result {
  readonly seconds: number;
  readonly peakBytes?: number;
  readonly cost?: number;
  readonly accuracy?: number;
}
