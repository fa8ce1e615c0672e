export const SIDE = 20;

export const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** Upright pictures in one column, each inside a border of one pixel, as `displayData` draws them. */
export interface Pictures {
  readonly data: Uint8Array;
  readonly count: number;
  /** `"ink"` has 0 for paper. `"signed"` has zero weight at mid-grey. */
  readonly shading: "ink" | "signed";
}

export const greyAt = ({ data }: Pictures, index: number, x: number, y: number): number =>
  data[(1 + index * (SIDE + 1) + y) * (SIDE + 2) + 1 + x];
