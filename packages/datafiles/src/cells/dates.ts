export const DAY = 86_400_000;

/** Spells one column's dates as a CSV would have them, in UTC: with a time of day only if some have one. */
export function dateSpeller(cells: Iterable<unknown>): (date: Date) => string {
  let timed = false;
  for (const cell of cells)
    timed ||= cell instanceof Date && cell.getTime() % DAY !== 0 && !Number.isNaN(cell.getTime());
  // Dates repeat, and spelling one is slow.
  const days = new Map<number, string>();
  return (date) => {
    const time = date.getTime();
    if (Number.isNaN(time)) return "";
    const day = Math.floor(time / DAY);
    if (!days.has(day)) days.set(day, date.toISOString().split("T")[0]);
    return timed ? `${days.get(day)} ${spellTime(time - day * DAY)}` : (days.get(day) as string);
  };
}

/** `14:05:00`, or `14:05:00.250`, from the milliseconds since midnight. */
export function spellTime(milliseconds: number): string {
  const part = (unit: number, modulus: number): string =>
    String(Math.floor(milliseconds / unit) % modulus).padStart(unit === 1 ? 3 : 2, "0");
  const fraction = part(1, 1000);
  return `${part(3_600_000, 24)}:${part(60_000, 60)}:${part(1000, 60)}${fraction === "000" ? "" : `.${fraction}`}`;
}
