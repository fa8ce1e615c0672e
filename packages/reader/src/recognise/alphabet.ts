/** The network's classes, in order: CTC's blank, the digits, the separators, and any letter or scribble. */
export const ALPHABET = "_0123456789.,-/ ?";

export const BLANK = 0;
export const GAP = ALPHABET.indexOf(" ");
export const OTHER = ALPHABET.indexOf("?");

export const isDigit = (symbol: number): boolean => symbol >= 1 && symbol <= 10;

export const toSymbols = (text: string): number[] => Array.from(text, (letter) => ALPHABET.indexOf(letter));

export const toText = (symbols: readonly number[]): string =>
  symbols.map((symbol) => ALPHABET[symbol]).join("");
