import type { Cycle } from "../encoding.js";

export const DAY = 86_400_000;

export const MONTHS =
  "January February March April May June July August September October November December".split(" ");

interface Calendar {
  /** Its length. */
  readonly days: number;
  readonly levels: readonly string[];
  /** The level of a moment, in milliseconds since 1970. */
  levelOf(time: number): number;
}

const modulo = (value: number, period: number): number => ((Math.floor(value) % period) + period) % period;

/** One Date serves every row, where a new one for each would take most of the time. */
const moment = new Date(0);

export const CYCLES: Readonly<Record<Cycle, Calendar>> = {
  month: {
    days: 365,
    levels: MONTHS.map((month) => month.slice(0, 3)),
    levelOf(time) {
      moment.setTime(time);
      return moment.getUTCMonth();
    },
  },
  // 1970 began on a Thursday.
  weekday: {
    days: 7,
    levels: "Mon Tue Wed Thu Fri Sat Sun".split(" "),
    levelOf: (time) => modulo(time / DAY + 3, 7),
  },
  hour: {
    days: 1,
    levels: Array.from({ length: 24 }, (_, hour) => String(hour)),
    levelOf: (time) => modulo(time / (DAY / 24), 24),
  },
};
