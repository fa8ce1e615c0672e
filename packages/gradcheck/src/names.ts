/**
 * What to call each entry of x: a list, a function of the index, or the shapes of the arrays that were unrolled
 * into x by columns, as in the course. `{ Theta1: [5, 4], Theta2: [3, 6] }` gives names such as `Theta2(1,3)`.
 */
export type Names =
  readonly string[] | ((index: number) => string) | Readonly<Record<string, readonly number[]>>;

const sizeOf = (shape: readonly number[]): number => shape.reduce((product, length) => product * length, 1);

/** An entry's place along each axis, counted from 0. */
function subscripts(index: number, shape: readonly number[], byRows: boolean): number[] {
  const stride = (axis: number): number => sizeOf(byRows ? shape.slice(axis + 1) : shape.slice(0, axis));
  return shape.map((length, axis) => Math.floor(index / stride(axis)) % length);
}

export function namer(names: Names | undefined, shapeOfX: readonly number[]): (index: number) => string {
  if (names === undefined) return (index) => `x[${subscripts(index, shapeOfX, true).join("][")}]`;
  if (typeof names === "function") return names;
  const blocks: [string, readonly number[]][] = Array.isArray(names)
    ? names.map((name) => [name, []])
    : Object.entries(names);
  const sizes = blocks.map(([, shape]) => sizeOf(shape));
  const size = sizeOf(shapeOfX);
  const named = sizes.reduce((sum, count) => sum + count, 0);
  if (named !== size)
    throw new RangeError(`checkGradient: x has ${size} entries, but names covers ${named}.`);

  return (index) => {
    let block = 0;
    while (index >= sizes[block]) index -= sizes[block++];
    const [name, shape] = blocks[block];
    // A matrix that is named whole was not unrolled, and is stored by rows.
    const place = subscripts(index, shape, `${shape}` === `${shapeOfX}`).map((i) => i + 1);
    return shape.length === 0 ? name : `${name}(${place.join(",")})`;
  };
}
