import { distinctCells, isMissing, PlacedError, quoted, type Table } from "@tenfold/datafiles/internal";
import type { Cycle, DateColumn, DateOrder } from "../encoding.js";
import { countCodes, oneHot, type Part } from "../parts.js";
import { flagsOf, type Cells, type Learnt } from "./cells.js";
import { CYCLES, DAY } from "./cycles.js";
import { parseDate, timeOfNumber } from "./parse-date.js";
import { spreadOf } from "./spread.js";

/** Nothing in a table shows whether its dates put the day or the month first. The `dates` option must say. */
export class AmbiguousDateError extends PlacedError {}

/** A cycle gives features where the dates span this share of it, with this many rows for each of its levels. */
const SPAN = 0.9;
const ROWS_A_LEVEL = 5;

/** What MySQL writes for a date that it does not have. */
const NO_DATE = /^0000-00-00/;

/** A column's distinct cells in milliseconds since 1970, under each order. NaN is a gap, or no date in that order. */
export interface DateReadings extends Record<DateOrder, Float64Array> {
  readonly strings: readonly string[];
  readonly codes: Uint32Array;
  /** The order that the first date with only one reading has. */
  readonly shown?: DateOrder;
}

export function readDates(table: Table, j: number): DateReadings {
  const { strings, codes, values } = distinctCells(table, j);
  const dayFirst = values.map(timeOfNumber);
  const monthFirst = dayFirst.slice();
  let shown: DateOrder | undefined;
  strings.forEach((cell, k) => {
    if (!Number.isNaN(dayFirst[k])) return;
    const readings = parseDate(cell);
    if (!readings) {
      if (isMissing(cell) || NO_DATE.test(cell)) return;
      const reason = `${quoted(cell)} is not a date. Correct or empty the cell, or name its column as categorical`;
      throw new PlacedError(table, codes.indexOf(k), j, reason);
    }
    dayFirst[k] = readings["day-first"];
    monthFirst[k] = readings["month-first"];
    if (Number.isNaN(dayFirst[k] + monthFirst[k]))
      shown ??= Number.isNaN(dayFirst[k]) ? "month-first" : "day-first";
  });
  return { strings, codes, shown, "day-first": dayFirst, "month-first": monthFirst };
}

export class DateCells implements Cells<DateColumn> {
  readonly gaps: Uint8Array;
  /** Absent where no date depended on it. */
  readonly order?: DateOrder;
  readonly #codes: Uint32Array;
  readonly #times: Float64Array;

  constructor(table: Table, j: number, readings: DateReadings, order: DateOrder | undefined) {
    const { strings, codes, "day-first": dayFirst, "month-first": monthFirst } = readings;
    const differs = (k: number): boolean => !Object.is(dayFirst[k], monthFirst[k]);
    const open = strings.findIndex((_, k) => differs(k));
    if (open >= 0 && !order) {
      const [one, other] = [dayFirst, monthFirst].map((times) =>
        new Date(times[open]).toISOString().slice(0, 10),
      );
      const reason = `${quoted(strings[open])} may be ${one} or ${other}, and no other date shows which. Set dates to day-first or month-first`;
      throw new AmbiguousDateError(table, codes.indexOf(open), j, reason);
    }
    this.#codes = codes;
    this.#times = readings[order ?? "day-first"];
    const misfit = this.#times.findIndex((time, k) => Number.isNaN(time) && differs(k));
    if (misfit >= 0) {
      const reason = `${quoted(strings[misfit])} is not ${order}, as the dates are taken to be. Write them all one way`;
      throw new PlacedError(table, codes.indexOf(misfit), j, reason);
    }
    if (open >= 0) this.order = order;
    this.gaps = flagsOf(codes, Array.from(this.#times, Number.isNaN));
  }

  learn(rows: Int32Array): Learnt<DateColumn> {
    const spread = spreadOf(this.#days([-Infinity, Infinity]), rows);
    const counts = countCodes(this.#codes, this.#times.length, rows);
    const times = this.#times.filter((time, k) => counts[k] > 0 && !Number.isNaN(time));
    const cycles = (Object.keys(CYCLES) as Cycle[]).filter((cycle) => {
      const { days, levels, levelOf } = CYCLES[cycle];
      if (spread.range[1] - spread.range[0] < SPAN * days || rows.length < ROWS_A_LEVEL * levels.length)
        return false;
      // Midnight in a zone with summer time falls in two hours of UTC, and is no time of day.
      const seen = new Set<number>();
      return times.some((time) => seen.add(levelOf(time)).size > 2);
    });
    return { kind: "date", ...spread, cycles, ...(this.order && { order: this.order }) };
  }

  parts({ fill, mean, scale, range, cycles }: DateColumn): Part[] {
    const calendar = cycles.map((cycle) => {
      const { levels, levelOf } = CYCLES[cycle];
      const distinct = this.#times.map((time) => (Number.isNaN(time) ? levels.length : levelOf(time)));
      const codes = this.#codes.map((code) => distinct[code]);
      return oneHot(codes, [...levels.keys(), -1], levels.length);
    });
    // New rows are nearly always later than the training rows, and a week's trend says nothing of next year.
    return [{ values: this.#days(range), fill, mean, scale }, ...calendar];
  }

  #days([least, greatest]: readonly [number, number]): Float64Array {
    const codes = this.#codes;
    const distinct = this.#times.map((time) => Math.min(Math.max(time / DAY, least), greatest));
    const days = new Float64Array(codes.length);
    for (let i = 0; i < codes.length; i++) days[i] = distinct[codes[i]];
    return days;
  }
}
