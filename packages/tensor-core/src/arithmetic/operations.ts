// Each operation has a loop of its own, since V8 would not inline a callback that many operations pass to one loop.

/** Fills `out` from `o` up to `end`, reading a from `i` in steps of `di`, and b from `j` in steps of `dj`. */
// prettier-ignore
type Loop = (out: Float64Array, o: number, end: number, a: Float64Array, i: number, di: number, b: Float64Array, j: number, dj: number) => void;

// prettier-ignore
export const OPERATIONS = {
  add(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = a[i] + b[j]; },
  sub(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = a[i] - b[j]; },
  mul(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = a[i] * b[j]; },
  div(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = a[i] / b[j]; },
  pow(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = power(a[i], b[j]); },
  eq(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = +(a[i] === b[j]); },
  ne(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = +(a[i] !== b[j]); },
  lt(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = +(a[i] < b[j]); },
  le(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = +(a[i] <= b[j]); },
  gt(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = +(a[i] > b[j]); },
  ge(out, o, end, a, i, di, b, j, dj): void { for (; o < end; o++, i += di, j += dj) out[o] = +(a[i] >= b[j]); },
} satisfies Record<string, Loop>;

export type Operation = keyof typeof OPERATIONS;

/** As C's pow, which NumPy follows. JavaScript's is slow on the commonest powers, and gives NaN for these ones. */
function power(x: number, y: number): number {
  if (y === 2) return x * x;
  if (y === -1) return 1 / x;
  return x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y;
}
