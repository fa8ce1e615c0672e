import { sizeOf, type Shaped } from "../shapes.js";

/** A tensor of more values shows only this many at each end of its long axes. */
const MOST_VALUES = 100;
const EDGE = 3;

const GAP = "…";

type Cells = string | Cells[];

const formatNumber = (value: number): string =>
  `${Number.isInteger(value) ? value : Number(value.toPrecision(6))}`;

/** Nested brackets with a row to a line, and the columns aligned. */
export function formatValues({ data, shape }: Shaped): string {
  if (data.length === 0) return "[]";
  const widths: number[] = [];
  const cellsOf = (axis: number, offset: number, column: number): Cells => {
    if (axis === shape.length) {
      const text = formatNumber(data[offset]);
      widths[column] = Math.max(widths[column] ?? 0, text.length);
      return text;
    }
    const length = shape[axis];
    const shown = data.length > MOST_VALUES && length > 2 * EDGE + 1 ? 2 * EDGE + 1 : length;
    const stride = sizeOf(shape.slice(axis + 1));
    return Array.from({ length: shown }, (_, i) =>
      shown < length && i === EDGE
        ? GAP
        : cellsOf(axis + 1, offset + stride * (i < EDGE ? i : i + length - shown), i),
    );
  };
  const join = (cells: Cells, axis: number, column: number): string => {
    if (typeof cells === "string") return cells === GAP ? GAP : cells.padStart(widths[column]);
    const breaks = "\n".repeat(shape.length - 1 - axis);
    const separator = `,${breaks}${" ".repeat(breaks ? axis + 1 : 1)}`;
    return `[${cells.map((cell, i) => join(cell, axis + 1, i)).join(separator)}]`;
  };
  return join(cellsOf(0, 0, 0), 0, 0);
}
