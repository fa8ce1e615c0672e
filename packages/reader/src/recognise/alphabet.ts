// assembly/beam-search.ts imports this file too, so it must be valid AssemblyScript.

/** The network's classes, in order: CTC's blank, the digits, the separators, and any letter or scribble. */
export const ALPHABET = "_0123456789.,-/ ?";

export const BLANK = 0;
export const GAP = ALPHABET.indexOf(" ");

export function isDigit(symbol: number): boolean {
  return symbol >= 1 && symbol <= 10;
}

export function toSymbols(text: string): number[] {
  return Array.from(text, (letter) => ALPHABET.indexOf(letter));
}
