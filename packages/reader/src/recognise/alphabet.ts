// assembly/beam-search.ts imports this file too, so it must be valid AssemblyScript.

/**
 * The network's classes, in order: CTC's blank, the digits, four separators, a gap, any word or scribble, four more
 * signs, and then the flaws: struck out or overwritten, fading, cut off, and upside down.
 */
export const ALPHABET = "_0123456789.,-/ ?:()½!*|^";

export const BLANK = 0;
export const GAP = ALPHABET.indexOf(" ");
export const FIRST_FLAW = ALPHABET.indexOf("!");

export function isDigit(symbol: number): boolean {
  return symbol >= 1 && symbol <= 10;
}

/** Gaps and flaws are remarks on a text and no part of its spelling, so the search takes them for blanks. */
export function isSilent(symbol: number): boolean {
  return symbol == BLANK || symbol == GAP || symbol >= FIRST_FLAW;
}

export function toSymbols(text: string): number[] {
  return Array.from(text, (letter) => ALPHABET.indexOf(letter));
}
