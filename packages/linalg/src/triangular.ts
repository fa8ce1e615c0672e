import type { Block } from "./block.js";

/** Multiply-adds that are worth handing to another thread. */
const CHUNK_WORK = 60_000;

interface Triangle {
  /** The diagonal is ones, whatever is stored there. */
  readonly unit?: boolean;
  /** The right-hand side is lower triangular too, so the solution is. */
  readonly lowerRight?: boolean;
}

/** Where recursive algorithms split n columns: on a multiple of 8, which kernels never run past. */
export function splitPoint(n: number): number {
  return 8 * Math.round(n / 16);
}

/** Columns for each thread's strip. Wide strips reuse the other operand in cache, and narrow ones share well. */
function stripWidth(columns: number, workEach: number): number {
  return 8 * Math.ceil(Math.max(CHUNK_WORK / workEach, Math.min(columns / 12, 64), 16) / 8);
}

/** B ← L⁻¹·B, reading only L's lower triangle. */
export function solveLower(L: Block, B: Block, { unit = false, lowerRight = false }: Triangle = {}): void {
  // prettier-ignore
  B.machine.parallel(
    "solveLowerColumns", B.columns, stripWidth(B.columns, (L.rows * L.rows) / 2),
    L.rows, L.address, L.row, L.column, +unit, B.address, B.row, +lowerRight,
  );
}

/** B ← U⁻¹·B, reading only U's upper triangle. Read backwards, an upper triangle is a lower one. */
export function solveUpper(U: Block, B: Block, { unit = false }: Pick<Triangle, "unit"> = {}): void {
  const last = U.rows - 1;
  // prettier-ignore
  B.machine.parallel(
    "solveLowerColumns", B.columns, stripWidth(B.columns, (U.rows * U.rows) / 2),
    U.rows, U.addressOf(last, last), -U.row, -U.column, +unit, B.addressOf(last, 0), -B.row, 0,
  );
}

/** C ← C + factor·A·B on and above the diagonal, for a symmetric product. Entries below it are spoilt. */
export function addUpperProduct(C: Block, factor: number, A: Block, B: Block): void {
  // prettier-ignore
  C.machine.parallel(
    "addUpperColumns", C.columns, stripWidth(C.columns / 2, (C.rows * A.columns) / 2),
    A.columns, factor, A.address, A.row, B.address, B.row, C.address, C.row,
  );
}
