// Date.parse guesses at 04/03/2024, differs among browsers and reads in the local time zone, so it is not used.
import type { DateOrder } from "../encoding.js";
import { DAY, MONTHS } from "./cycles.js";

/** Milliseconds since 1970 under each order, or NaN where that order gives no date. */
export type Readings = Readonly<Record<DateOrder, number>>;

const TIME =
  /(?:^|T|[ ,]+(?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.?m\.?)?(?: ?(?:Z|UTC|GMT))?(?: ?([-+])(\d\d?):?(\d\d)?)?(?: \(.*\))?(?= |$)/i;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|[-/](\d\d)|年(\d\d?)月(\d\d?)日)$/;
const YEAR_LAST = /^(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const LONGEST = 80;

/** The days of a spreadsheet count from 30 December 1899. These lie between 1954 and 2119. */
const SERIAL = { least: 20_000, greatest: 80_000, of1970: 25_569 };

/** Reads a date, a time or both. Without an offset it is taken as UTC. */
export function parseDate(text: string): Readings | undefined {
  if (text.length > LONGEST) return undefined;
  const clock = TIME.exec(text);
  const time = clock ? timeOf(clock) : 0;
  const date = clock ? (text.slice(0, clock.index) + text.slice(clock.index + clock[0].length)).trim() : text;
  const [dayFirst, monthFirst = dayFirst] = clock && date === "" ? [0] : midnightsOf(date);
  if (Number.isNaN(time) || (Number.isNaN(dayFirst) && Number.isNaN(monthFirst))) return undefined;
  return { "day-first": dayFirst + time, "month-first": monthFirst + time };
}

/** A number that is known to be a date: a spreadsheet's count of days, or 20240304. NaN for any other. */
export function timeOfNumber(value: number): number {
  if (value >= SERIAL.least && value <= SERIAL.greatest)
    return 1000 * Math.round((value - SERIAL.of1970) * 86_400);
  if (!(Number.isInteger(value) && value >= 1e7 && value < 1e8)) return NaN;
  return midnight(Math.floor(value / 1e4), Math.floor(value / 100) % 100, value % 100);
}

function timeOf([
  ,
  hours,
  minutes,
  seconds = "0",
  half,
  sign,
  zoneHours,
  zoneMinutes = "0",
]: string[]): number {
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59) return NaN;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = sign ? Number(`${sign}1`) * (60 * Number(zoneHours) + Number(zoneMinutes)) : 0;
  return (
    60_000 * (60 * hour + Number(minutes) - offset) + Math.round(1000 * Number(seconds.replace(",", ".")))
  );
}

/** One reading, or two where the day or the month may come first. */
function midnightsOf(date: string): number[] {
  const iso = YEAR_FIRST.exec(date);
  if (iso)
    return [midnight(Number(iso[1]), Number(iso[3] ?? iso[5] ?? iso[6]), Number(iso[4] ?? iso[7] ?? 1))];
  const bare = date.replace(WEEKDAY, "");
  const [, first, mark, second, year] = YEAR_LAST.exec(bare) ?? [];
  if (!year) return [namedMidnight(bare)];
  // 1.2.10 is a version, and 3-1-12 a score.
  if (year.length === 2 && mark !== "/" && first.length + second.length < 4) return [NaN];
  const dayFirst = midnight(yearOf(year), Number(second), Number(first));
  const monthFirst = midnight(yearOf(year), Number(first), Number(second));
  // Those who write points put the day first.
  return mark.startsWith(".") && !Number.isNaN(dayFirst) ? [dayFirst] : [dayFirst, monthFirst];
}

/** `4 Mar 2024`, `March 4th, 2024`, `04-Mar-24`, `04MAR2024`, `2024-Mar-04` or `Mar 2024`. */
function namedMidnight(date: string): number {
  const plain = date.replace(/(?<=\d)(st|nd|rd|th)( of)?\b/i, "");
  const [, before, name, between, last] =
    /^(?:(\d+)[-/. ]*)?([a-z]{3,9})[-/., ]*(?:(\d+)[-/., ]+)?(\d+)$/i.exec(plain) ?? [];
  if (!name || (before && between)) return NaN;
  const month = 1 + MONTHS.findIndex((known) => known.toLowerCase().startsWith(name.toLowerCase()));
  const other = before ?? between;
  if (!other) return last.length === 4 ? midnight(Number(last), month, 1) : NaN;
  const [year, day] = other.length === 4 ? [other, last] : [last, other];
  return midnight(yearOf(year), month, Number(day));
}

/** Two digits lie between 1969 and 2068, as in POSIX. */
function yearOf(digits: string): number {
  const year = Number(digits);
  return digits.length === 4 ? year : digits.length === 2 ? year + (year < 69 ? 2000 : 1900) : NaN;
}

function midnight(year: number, month: number, day: number): number {
  if (!(year >= 1000 && month >= 1 && month <= 12 && day >= 1)) return NaN;
  const time = Date.UTC(year, month - 1, day);
  return day <= 28 || time + DAY <= Date.UTC(year, month, 1) ? time : NaN;
}
