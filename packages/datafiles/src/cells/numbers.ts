export type DecimalMark = "." | ",";

const [MINUS, POINT, COMMA, ZERO] = ["-", ".", ",", "0"].map((character) => character.charCodeAt(0));

/** A mantissa of up to 15 digits and these powers of ten are exact, so their quotient is rightly rounded. */
const POWERS = Array.from({ length: 16 }, (_, i) => Number(`1e${i}`));

/**
 * The value of a plain number such as `-12` or `0.25`, which nearly every cell is. Anything else gives NaN,
 * and so does a number that has a comma or `isAmbiguous`, unless its mark is the file's `decimal` mark.
 * `shortest` also refuses what `String(value)` might spell otherwise: `007`, `1.10`, `1,5` or `1e3`.
 */
export function parsePlain(cell: string, decimal?: DecimalMark, shortest = false): number {
  const { length } = cell;
  if (length === 0) return NaN;
  const first = cell.charCodeAt(0);
  if (length === 1) return first >= ZERO && first <= ZERO + 9 ? first - ZERO : NaN;
  const start = first === MINUS ? 1 : 0;
  let mantissa = 0;
  let mark = -1;
  for (let i = start; i < length; i++) {
    const code = cell.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) mantissa = mantissa * 10 + (code - ZERO);
    else if (mark < 0 && (code === POINT || (code === COMMA && decimal === ","))) mark = i;
    else return !shortest && i > start && (code | 32) === "e".charCodeAt(0) ? parseLong(cell, mark) : NaN;
  }
  const digits = length - start - (mark < 0 ? 0 : 1);
  if (digits === 0) return NaN;
  if (shortest && !isShortest(cell, start, mark)) return NaN;
  if (digits >= POWERS.length) return parseLong(cell, mark);
  if (mark >= 0) {
    if (length - mark === 4 && cell[mark] !== decimal && isAmbiguous(cell)) return NaN;
    mantissa /= POWERS[length - mark - 1];
  }
  return start === 0 ? mantissa : -mantissa;
}

/** For digits from `start` on, with any decimal mark at `mark`. It may say no of a spelling that is the shortest. */
function isShortest(cell: string, start: number, mark: number): boolean {
  const { length } = cell;
  const opensWithZero = cell.charCodeAt(start) === ZERO;
  if (length - start >= POWERS.length) return false;
  if (mark < 0) return !opensWithZero;
  if (cell.charCodeAt(mark) !== POINT || mark === start || cell.charCodeAt(length - 1) <= ZERO) return false;
  // Below a millionth, JavaScript writes an exponent.
  return !opensWithZero || (mark === start + 1 && !cell.startsWith("000000", mark + 1));
}

/** A whole number with a leading zero, as codes have. */
export function isZeroPadded(cell: string): boolean {
  return cell.charCodeAt(0) === ZERO && cell.charCodeAt(1) >= ZERO && /^\d+$/.test(cell);
}

function parseLong(cell: string, mark: number): number {
  const value = Number(mark >= 0 && cell[mark] === "," ? cell.replace(",", ".") : cell);
  return Number.isFinite(value) ? value : NaN;
}

/** `1,234` is a little over one, or over a thousand. */
export function isAmbiguous(cell: string): boolean {
  return /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);
}

const DRESSED =
  /^(\()?([-+−]?)(?:\p{Sc}\s?)?([-−]?)([\d.,][\d.,'’\s]*?(?:e[-+]?\d+)?)(-?)\s?(%|\p{Sc})?(\))?$/iu;
const GROUPED = /^[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?$/;

/** A number as a spreadsheet shows it, taken apart: `+5`, `12 %`, `$1,234.50`, `(7)`. */
interface Spelling {
  /** The number with no sign, unit or unambiguous grouping. */
  digits: string;
  negative: boolean;
  percent: boolean;
  /** The decimal mark that this cell proves, if any. */
  proves?: DecimalMark;
}

export function spellingOf(cell: string): Spelling | undefined {
  // NFKC would also make 102 of 10².
  const match = cell.length <= 400 && !/\p{No}/u.test(cell) && DRESSED.exec(cell.normalize("NFKC").trim());
  if (!match) return undefined;
  const [, open = "", before, inner, body, after, unit, close] = match;
  const sign = open + before + inner + after;
  if (!open !== !close || sign.length > 1) return undefined;
  const negative = sign !== "" && sign !== "+";
  if (isAmbiguous(body)) return { digits: body, negative, percent: unit === "%" };

  const group = GROUPED.exec(body)?.[1];
  const digits = group ? body.replaceAll(group, "") : body;
  if (Number.isNaN(parsePlain(digits, digits.includes(",") ? "," : "."))) return undefined;
  const proves = (/[.,]/.exec(digits)?.[0] ?? { ".": ",", ",": "." }[group ?? ""]) as DecimalMark | undefined;
  return { digits, negative, percent: unit === "%", proves };
}

/** `decimal` matters only where the digits are ambiguous. */
export function valueOf({ digits, negative, percent }: Spelling, decimal: DecimalMark): number {
  const plain = isAmbiguous(digits) && !digits.includes(decimal) ? digits.replace(/[.,]/, "") : digits;
  const [mantissa, exponent = "0"] = plain.replace(",", ".").split(/e/i);
  // Shifting the exponent rounds once, where dividing by 100 would round twice.
  return Number(`${negative ? "-" : ""}${mantissa}e${Number(exponent) - (percent ? 2 : 0)}`);
}

export function isNumber(cell: string): boolean {
  return !Number.isNaN(parsePlain(cell)) || spellingOf(cell) !== undefined;
}
