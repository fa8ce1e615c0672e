const NEWLINE = 10;
const SPACE = 32;
const ZERO = 48;

/** Whole numbers of up to this many digits are exact in float64. */
const EXACT_DIGITS = 15;

/** How many bytes to turn into text at a time, for the numbers that are not whole. */
const WINDOW = 65_536;

const WORDS = new Map([
  ["Inf", Infinity],
  ["-Inf", -Infinity],
  ["NaN", NaN],
  ["NA", NaN],
]);

const UTF8 = new TextDecoder();

export class Truncated extends RangeError {
  constructor() {
    super("it is truncated: it ends in the middle of a variable");
  }
}

/** A place in a text file. It works on bytes because Octave gives the lengths of strings in bytes. */
export class Cursor {
  #at = 0;

  constructor(readonly bytes: Uint8Array) {}

  /** Skips white space, and says whether the file ends there. */
  atEnd(): boolean {
    while (this.bytes[this.#at] <= SPACE) this.#at++;
    return this.#at >= this.bytes.length;
  }

  /** The next line that is not blank. */
  line(): string {
    this.atEnd();
    const end = this.bytes.indexOf(NEWLINE, this.#at);
    if (end < 0) throw new Truncated();
    return UTF8.decode(this.take(end + 1 - this.#at)).trimEnd();
  }

  /** If the next line is `# key: value`, moves past it and gives the value. */
  keyword(key: string): string | undefined {
    if (!this.isAt(key)) return undefined;
    return this.line()
      .slice(key.length + 3)
      .trim();
  }

  isAt(key: string): boolean {
    if (this.atEnd()) return false;
    const expected = ` ${key}:`;
    return [...expected].every((letter, i) => this.bytes[this.#at + 1 + i] === letter.charCodeAt(0));
  }

  take(length: number): Uint8Array {
    if (this.#at + length > this.bytes.length) throw new Truncated();
    return this.bytes.subarray(this.#at, (this.#at += length));
  }

  /** The next `count` numbers. With `whole`, one that float64 would round is an error. */
  numbers(count: number, whole = false): Float64Array {
    const { bytes } = this;
    let at = this.#at;
    if (2 * count > bytes.length - at) throw new Truncated();
    const values = new Float64Array(count);
    let window = "";
    let windowStart = at;
    for (let i = 0; i < count; i++) {
      while (at < bytes.length && bytes[at] <= SPACE) at++;
      const start = at;
      let value = 0;
      for (; at < bytes.length && (bytes[at] - ZERO) >>> 0 <= 9; at++)
        value = value * 10 + (bytes[at] - ZERO);
      const digitsEnd = at;
      while (at < bytes.length && bytes[at] > SPACE) at++;
      // Octave ends every line, so a number at the very end may have lost digits.
      if (at === bytes.length) throw new Truncated();
      if (at > digitsEnd || at - start > EXACT_DIGITS) {
        if (at > windowStart + window.length) {
          windowStart = start;
          window = UTF8.decode(bytes.subarray(start, at + Math.min(WINDOW, 24 * (count - i - 1))));
        }
        value = parseNumber(window.slice(start - windowStart, at - windowStart), whole);
      }
      values[i] = value;
    }
    this.#at = at;
    return values;
  }
}

function parseNumber(word: string, whole: boolean): number {
  const value = Number(word);
  if (Number.isNaN(value)) {
    if (!WORDS.has(word))
      throw new RangeError(`it has ${JSON.stringify(word.slice(0, 40))} where a number belongs`);
    return WORDS.get(word) as number;
  }
  if (whole && !Number.isSafeInteger(value) && BigInt(word) !== BigInt(value)) {
    throw new RangeError(`it holds ${word}, which float64 cannot hold exactly`);
  }
  return value;
}
