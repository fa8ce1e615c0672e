// The benchmark's data, written to the cache on first use.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { courseDigits, digitOf } from "@tenfold/datasets-digits";
import { loadMnist } from "@tenfold/datasets-digits/node";
import { writeMat } from "@tenfold/matfile";
import { Random, Tensor } from "@tenfold/tensor-core";
import type { DataFiles } from "./job.js";
import { CACHE } from "./places.js";

interface Labelled {
  readonly X: Tensor;
  readonly y: Uint8Array;
}

async function cached(name: string, make: () => Promise<Uint8Array | string>): Promise<string> {
  const path = join(CACHE, name);
  if (existsSync(path)) return path;
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(`${path}.part`, await make());
  renameSync(`${path}.part`, path);
  return path;
}

const bytesOf = ({ data }: Tensor): Uint8Array =>
  new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

async function stored(
  name: string,
  shape: DataFiles["shape"],
  dtype: DataFiles["dtype"],
  make: () => Labelled | Promise<Labelled>,
): Promise<DataFiles> {
  let made: Labelled | undefined;
  const get = async (): Promise<Labelled> => (made ??= await make());
  const X = await cached(`${name}.X`, async () => bytesOf((await get()).X));
  return { X, y: await cached(`${name}.y`, async () => (await get()).y), shape, dtype };
}

export function course(): Promise<DataFiles> {
  return stored("course", [5000, 400], "float64", async () => {
    const { X, y } = await courseDigits();
    return { X, y: y.map(digitOf) };
  });
}

export function mnist(set: "train" | "test"): Promise<DataFiles> {
  return stored(`mnist-${set}`, [set === "train" ? 60_000 : 10_000, 784], "float32", () => loadMnist(set));
}

/** Dense data with no zeros: overlapping classes, in columns that share a few factors as measurements do. */
export function dense(rows: number, columns: number, classes: number): Promise<DataFiles> {
  return stored(`dense-${rows}x${columns}-${classes}`, [rows, columns], "float32", () => {
    const random = new Random(1);
    const draw = (length: number, deviation: number): Float64Array =>
      new Float64Array(length).map(() => random.normal(0, deviation));
    const centres = Array.from({ length: classes }, () =>
      draw(columns, Math.sqrt((2 * Math.log2(classes)) / columns)),
    );
    const loadings = Array.from({ length: Math.min(5, columns >> 2) }, () => draw(columns, 0.7));
    const y = new Uint8Array(rows).map(() => random.integer(classes));
    const X = new Tensor(new Float32Array(rows * columns), [rows, columns]);
    y.forEach((label, i) => {
      const factors = draw(loadings.length, 1);
      X.row(i).set(
        centres[label].map((centre, j) =>
          factors.reduce((x, f, k) => x + f * loadings[k][j], random.normal(centre)),
        ),
      );
    });
    return { X, y };
  });
}

/** Draws rows of categories, the first levels of each the commonest, with a score that sums their levels' effects. */
function categoryRows(sizes: readonly number[], random: Random): () => { levels: number[]; score: number } {
  const effects = sizes.map((size) => new Float64Array(size).map(() => random.normal(0, 0.5)));
  return () => {
    const levels = sizes.map((size) => Math.floor(size * random.next() ** 2));
    return {
      levels,
      score: levels.reduce((sum, level, j) => sum + effects[j][level], random.normal(0, 1.5)),
    };
  };
}

/** Ten one-hot columns, with 3,895 categories in all, and two classes. */
export async function categories(rows: number): Promise<DataFiles> {
  const sizes = [2, 3, 10, 10, 20, 50, 100, 200, 500, 3000];
  const starts = sizes.map((_, j) => sizes.slice(0, j).reduce((sum, size) => sum + size, 0));
  const files = await stored(`categories-${rows}`, [rows, sizes.length], "int32", () => {
    const draw = categoryRows(sizes, new Random(1));
    const X = new Tensor(new Int32Array(rows * sizes.length), [rows, sizes.length]);
    const y = new Uint8Array(rows).map((_, i) => {
      const { levels, score } = draw();
      X.row(i).set(levels.map((level, j) => starts[j] + level));
      return Number(score > 0);
    });
    return { X, y };
  });
  return { ...files, oneHot: sizes.reduce((sum, size) => sum + size) };
}

/** A CSV of twelve columns of numbers, in several units and some with gaps, and eight of up to 10,000 categories. */
export function mixedTable(rows: number): Promise<string> {
  return cached(`mixed-${rows}.csv`, async () => {
    const random = new Random(1);
    const sizes = [2, 3, 5, 10, 20, 50, 300, 10_000];
    const draw = categoryRows(sizes, random);
    const slopes = Array.from({ length: 12 }, () => random.normal(0, 0.4));
    const header = [...slopes.map((_, j) => `number${j}`), ...sizes.map((_, j) => `category${j}`), "label"];
    const lines = Array.from({ length: rows }, () => {
      const { levels, score } = draw();
      const values = slopes.map(() => random.normal());
      const cells = values.map((value, j) =>
        j % 4 === 0 && random.next() < 0.05 ? "" : (value * 10 ** (j % 4)).toFixed(2),
      );
      const total = values.reduce((sum, value, j) => sum + slopes[j] * value, score);
      return [...cells, ...levels.map((level) => `kind${level}`), total > 0 ? "yes" : "no"].join();
    });
    return `${[header, ...lines].join("\n")}\n`;
  });
}

/** MNIST's training set as a file of bytes, in one of the formats that people have it in. */
export function mnistFile(format: "csv" | "mat" | "npy" | "idx"): Promise<string> {
  return cached(`mnist.${format}`, async () => {
    const { X, y } = await loadMnist("train");
    const pixels = new Tensor(
      Uint8Array.from(X.data, (x) => Math.round(255 * x)),
      X.shape,
    );
    if (format === "mat") return writeMat({ X: pixels, y });
    if (format === "csv") {
      const header = ["label", ...Array.from({ length: X.columns }, (_, j) => `pixel${j}`)];
      return `${[header, ...Array.from(y, (label, i) => `${label},${pixels.row(i).join()}`)].join("\n")}\n`;
    }
    const description = "{'descr': '|u1', 'fortran_order': False, 'shape': (60000, 784), }".padEnd(117);
    const header =
      format === "npy"
        ? Buffer.from(`\x93NUMPY\x01\x00\x76\x00${description}\n`, "latin1")
        : Buffer.from("000008030000ea600000001c0000001c", "hex");
    return Buffer.concat([header, pixels.data]);
  });
}
