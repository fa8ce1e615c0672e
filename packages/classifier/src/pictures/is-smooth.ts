import type { Tensor } from "@tenfold/tensor-core";

const LEAST_SIDE = 8;

/** Whether the rows are square pictures, in which a pixel is more like those beside and below it than one half a row away. */
export function isSmooth({ data, columns }: Tensor): boolean {
  const side = Math.sqrt(columns);
  if (!Number.isInteger(side) || side < LEAST_SIDE) return false;
  const change = (lag: number): number => {
    let sum = 0;
    for (let start = 0; start < data.length; start += columns) {
      for (let j = start; j < start + columns - side; j++) sum += Math.abs(data[j] - data[j + lag]);
    }
    return sum;
  };
  return Math.max(change(1), change(side)) < 0.85 * change(Math.floor(side / 2));
}
