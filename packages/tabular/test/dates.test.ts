import { describe, expect, it } from "vitest";
import { parseDate } from "../src/kinds/parse-date.js";
import { learnt, times, train } from "./rows.js";

const DAY = 86_400_000;
const daysOf = (iso) => Date.parse(iso) / DAY;
const YEAR = ["2024-01-01", "2024-12-31", "2024-06-15", "2024-02-29"];

describe("a date", () => {
  it.each([
    ...[
      "2024-03-17",
      "2024/3/17",
      "17/03/2024",
      "3/17/2024",
      "17.3.2024",
      "17-03-24",
      "3/17/24",
      "2024年3月17日",
    ],
    ...["17 Mar 2024", "March 17th, 2024", "17-MAR-24", "17MAR2024", "Sun, 17 March 2024", "2024-Mar-17"],
    ...[
      "2024-03-17T00:00:00Z",
      "2024-03-17 05:30+05:30",
      "2024-03-16T20:00:00.000-0400",
      "3/17/2024 12:00 AM",
    ],
    "Sun Mar 17 2024 01:00:00 GMT+0100 (Central European Standard Time)",
    ...[new Date("2024-03-17"), 45_368, 20_240_317],
  ])("has its value, written as %j", async (cell) =>
    expect((await learnt(YEAR)).encode(cell)).toEqual({ "x (days)": daysOf("2024-03-17") }),
  );

  it.each(["1.2.10", "3-1-12", "2023-02-29", "13/13/2024", "5-Sep", "Market 2024", "25:10", "2019-20"])(
    "is not %s",
    (text) => expect(parseDate(text)).toBeUndefined(),
  );

  it("is held within the training dates, and filled where it is missing", async () => {
    const { encode } = await learnt([...YEAR.slice(0, 3), "0000-00-00"]);
    expect(encode("2030-01-01")).toEqual({ "x (days)": daysOf("2024-12-31") });
    expect(encode(null)).toEqual({ "x (days)": daysOf("2024-06-15"), "x is missing": 1 });
    expect(() => encode("soon")).toThrow('"soon" is not a date');
  });

  it("gives its month, weekday and hour where the rows span them", async () => {
    const moments = (step) => times(200, (i) => new Date(Date.parse("2024-01-01") + i * step));
    expect((await learnt(moments(2 * DAY))).column.cycles).toEqual(["month", "weekday"]);
    expect((await learnt(moments(DAY / 48))).column.cycles).toEqual(["hour"]);
    expect(Object.keys((await learnt(moments(2.1 * DAY))).encode("2024-03-17 2:05 pm"))).toEqual([
      "x (days)",
      "x: month=Mar",
      "x: weekday=Sun",
      "x: hour=14",
    ]);
  });
});

describe("the order of day and month", () => {
  const open = ["04/03/2024", "05/03/2024", "01/02/2024"];

  it("is asked for where nothing shows it", async () => {
    await expect(learnt(open)).rejects.toThrow(
      /row 1, column "x": "04\/03\/2024" may be 2024-03-04 or 2024-04-03/,
    );
    expect((await learnt(open, { dates: "month-first" })).column.fill).toBe(daysOf("2024-04-03"));
    const { encode } = await learnt(YEAR);
    expect(() => encode("04/03/2024")).toThrow("may be");
  });

  it("is shown by another date, in any column, or else by the training table", async () => {
    const { column, encode } = await learnt([...open, "25/12/2024"]);
    expect(column.order).toBe("day-first");
    expect(encode("04/03/2024")).toEqual({ "x (days)": daysOf("2024-03-04") });
    expect(encode("04/13/2024")).toEqual({ "x (days)": daysOf("2024-04-13") });
    const { model } = await train(
      open.map((start, i) => ({ start, end: `12/${20 + i}/2024`, label: i % 2 })),
    );
    expect(model.encoding.columns[0].order).toBe("month-first");
  });

  it("cannot be both", () =>
    expect(learnt(["25/12/2024", "12/25/2024", "01/01/2024"])).rejects.toThrow(
      'row 2, column "x": "12/25/2024" is not day-first',
    ));
});
