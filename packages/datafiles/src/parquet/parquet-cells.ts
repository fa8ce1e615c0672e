import type { SchemaElement } from "hyparquet";
import { dateSpeller, spellTime } from "../cells/dates.js";
import type { Cell } from "../table/table.js";

const PER_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** Databases export keys as DECIMAL(38, 0), which the library would round. Without that mark they come as stored. */
export function keepDigits(field: SchemaElement): SchemaElement {
  if (field.converted_type === "DECIMAL" && !field.scale && field.type !== "BYTE_ARRAY") {
    field.converted_type = undefined;
    field.logical_type = { type: "DECIMAL", precision: field.precision ?? 0, scale: 0 };
  }
  return field;
}

/** A column's values as cells: numbers, with NaN for a null, or the text that a CSV would have. */
export function cellsOf(
  values: unknown[],
  { logical_type: type, converted_type: legacy }: SchemaElement,
): ArrayLike<Cell> {
  const timeUnit = type?.type === "TIME" ? type.unit : legacy?.match(/^TIME_(\w+)/)?.[1];
  const spellDate = dateSpeller(values);
  const cellOf = (value: unknown): Cell => {
    if (value === null || value === undefined) return NaN;
    if (timeUnit) return spellTime(Number(value) / PER_MILLISECOND[timeUnit as keyof typeof PER_MILLISECOND]);
    if (typeof value === "number") return Math.abs(value) === Infinity ? (value > 0 ? "inf" : "-inf") : value;
    if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (typeof value !== "object") return String(value);
    if (value instanceof Date) return spellDate(value);
    if (value instanceof Uint8Array) {
      const hex = Array.from(value, (byte) => byte.toString(16).padStart(2, "0")).join("");
      return type?.type === "DECIMAL"
        ? cellOf(BigInt.asIntN(8 * value.length, BigInt(`0x${hex}`)))
        : `0x${hex}`;
    }
    return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? cellOf(item) : item));
  };

  const numbers = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const cell = cellOf(values[i]);
    if (typeof cell === "string") return values.map(cellOf);
    numbers[i] = cell;
  }
  return numbers;
}
