// Control characters move the cursor or start escape sequences, and the bidirectional ones reorder a line.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a user's file or command line, on one line and with nothing that a terminal would obey. */
export function printable(text: string | number): string {
  return String(text).replace(
    UNPRINTABLE,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function percent(fraction: number, decimals = 2): string {
  return `${(100 * fraction).toFixed(decimals)}%`;
}

/** `1 row`, `5,000 rows`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  // Not toLocaleString: loading the locale data costs a short command a tenth of its time.
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} ${amount === 1 ? noun : plural}`;
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
}

export function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length <= length ? text : `${characters.slice(0, length - 1).join("")}…`;
}

/** Lines of at most `width` characters, broken between words. */
export function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${Math.max(width, 20) - 1}}(?= |$)|\\S+`, "g")) ?? [""];
}
