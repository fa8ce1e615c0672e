// TF-IDF, as scikit-learn's TfidfVectorizer: a word's count times ln((1 + texts) / (1 + texts that have it)) + 1,
// with each text then scaled to length 1.
import { distinctCells, type Table } from "@tenfold/datafiles/internal";
import { SparseMatrix } from "@tenfold/tensor-core";
import type { TextColumn } from "../encoding.js";
import { countCodes, type Part } from "../parts.js";
import { flagsOf, remembered, type Cells, type Learnt } from "./cells.js";

/** Only this many of the commonest words are kept, which bounds the model's size. */
const MOST_WORDS = 30_000;

/** Two or more letters or digits. In scripts that put no spaces between words, each character stands alone. */
const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]";
const WORD = new RegExp(`${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}_]){2,}`, "gu");

export function wordsOf(text: string): string[] {
  // The general pattern takes several times as long.
  return /^[ -~\s]*$/.test(text)
    ? (text.toLowerCase().match(/\w{2,}/g) ?? [])
    : (text.normalize("NFKC").toLowerCase().match(WORD) ?? []);
}

const placesOf = remembered(({ vocabulary }: TextColumn) => new Map(vocabulary.map((word, k) => [word, k])));

export class TextCells implements Cells<TextColumn> {
  readonly gaps: Uint8Array;
  readonly #codes: Uint32Array;
  /** Every word of the column, in order. */
  readonly #words: string[];
  /** How often each distinct text has each word. */
  readonly #counts: SparseMatrix;

  constructor(table: Table, j: number) {
    const { strings, codes, gaps } = distinctCells(table, j);
    this.#codes = codes;
    this.gaps = flagsOf(codes, gaps);
    [this.#words, this.#counts] = countWords(strings.map((text, k) => (gaps[k] ? "" : text)));
  }

  learn(rows: Int32Array): Learnt<TextColumn> {
    const { indptr, indices } = this.#counts;
    const having = new Uint32Array(this.#words.length);
    countCodes(this.#codes, this.#counts.rows, rows).forEach((count, k) => {
      for (let p = indptr[k]; p < indptr[k + 1]; p++) having[indices[p]] += count;
    });
    const kept = [...having.keys()]
      .filter((word) => having[word] > 0)
      .sort((a, b) => having[b] - having[a])
      .slice(0, MOST_WORDS)
      .sort((a, b) => a - b);
    return {
      kind: "text",
      vocabulary: kept.map((word) => this.#words[word]),
      idf: kept.map((word) => Math.log((1 + rows.length) / (1 + having[word])) + 1),
    };
  }

  parts(column: TextColumn): Part[] {
    const known = placesOf(column);
    const places = Int32Array.from(this.#words, (word) => known.get(word) ?? -1);
    const idf = Float64Array.from(places, (place) => column.idf[place] ?? 0);
    const counts = this.#counts;
    const data = new Float64Array(counts.data.length);
    const indices = new Int32Array(data.length);
    const indptr = new Int32Array(counts.rows + 1);
    let end = 0;
    for (let k = 0; k < counts.rows; indptr[++k] = end) {
      let squares = 0;
      for (let p = counts.indptr[k]; p < counts.indptr[k + 1]; p++) {
        const word = counts.indices[p];
        if (places[word] < 0) continue;
        indices[end] = places[word];
        data[end] = counts.data[p] * idf[word];
        squares += data[end++] ** 2;
      }
      for (let p = indptr[k]; p < end; p++) data[p] /= Math.sqrt(squares);
    }
    const shape = [counts.rows, column.vocabulary.length];
    const matrix = new SparseMatrix({
      data: data.subarray(0, end),
      indices: indices.subarray(0, end),
      indptr,
      shape,
    });
    return [{ codes: this.#codes, matrix }];
  }
}

function countWords(texts: readonly string[]): [string[], SparseMatrix] {
  const numberOf = new Map<string, number>();
  const met: number[] = [];
  const ends = texts.map((text) => {
    for (const word of wordsOf(text)) {
      let number = numberOf.get(word);
      if (number === undefined) numberOf.set(word, (number = numberOf.size));
      met.push(number);
    }
    return met.length;
  });
  const words = [...numberOf.keys()].sort();
  const ranks = new Int32Array(words.length);
  words.forEach((word, rank) => (ranks[numberOf.get(word) as number] = rank));

  // Each text's words are sorted where they lie, and equal ones then close up into a count.
  const indices = new Int32Array(met.length).map((_, p) => ranks[met[p]]);
  const data = new Float32Array(met.length);
  const indptr = new Int32Array(texts.length + 1);
  let end = 0;
  for (let k = 0; k < texts.length; indptr[++k] = end) {
    for (const word of indices.subarray(ends[k - 1] ?? 0, ends[k]).sort()) {
      if (end === indptr[k] || indices[end - 1] !== word) indices[end++] = word;
      data[end - 1]++;
    }
  }
  const shape = [texts.length, words.length];
  return [
    words,
    new SparseMatrix({ data: data.subarray(0, end), indices: indices.subarray(0, end), indptr, shape }),
  ];
}
