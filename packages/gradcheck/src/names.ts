/**
 * What to call each entry of x: a list, a function of the index, or the shapes of the arrays that were unrolled
 * into x by columns, as in the course. `{ Theta1: [5, 4], Theta2: [3, 6] }` gives names such as `Theta2(1,3)`.
 */
export type Names =
  readonly string[] | ((index: number) => string) | Readonly<Record<string, readonly number[]>>;

export function namer(names: Names | undefined, size: number): (index: number) => string {
  if (names === undefined) return (index) => `x[${index}]`;
  if (typeof names === "function") return names;
  const blocks: [string, readonly number[]][] = Array.isArray(names)
    ? names.map((name) => [name, []])
    : Object.entries(names);
  const sizes = blocks.map(([, shape]) => shape.reduce((product, length) => product * length, 1));
  const named = sizes.reduce((sum, count) => sum + count, 0);
  if (named !== size)
    throw new RangeError(`checkGradient: x has ${size} entries, but names covers ${named}.`);

  return (index) => {
    let block = 0;
    while (index >= sizes[block]) index -= sizes[block++];
    const [name, shape] = blocks[block];
    const subscripts = shape.map((length) => {
      const subscript = (index % length) + 1;
      index = Math.floor(index / length);
      return subscript;
    });
    return shape.length === 0 ? name : `${name}(${subscripts.join(",")})`;
  };
}
