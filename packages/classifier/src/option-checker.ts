/** A check of one option, whose error names the caller, the option, what it must be and what arrived. */
export function optionChecker(
  caller: string,
): (name: string, value: unknown, holds: boolean, what: string) => void {
  return (name, value, holds, what) => {
    const shown = typeof value === "number" ? value : JSON.stringify(value);
    if (!holds) throw new RangeError(`${caller}: ${name} must be ${what}, but is ${shown}.`);
  };
}
