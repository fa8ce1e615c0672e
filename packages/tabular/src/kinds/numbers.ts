import { isMissing, PlacedError, quoted, truthOf, type Table } from "@tenfold/datafiles/internal";
import type { NumberColumn } from "../encoding.js";
import type { Part } from "../parts.js";
import { gapsOf, type Cells, type Learnt } from "./cells.js";
import { spreadOf } from "./spread.js";

export class NumberCells implements Cells<NumberColumn> {
  readonly gaps: Uint8Array;
  readonly #values: Float64Array;

  constructor(table: Table, j: number) {
    const { rows, width, values } = table;
    const own = new Float64Array(rows);
    for (let i = 0; i < rows; i++) own[i] = values[i * width + j];
    const text = table.texts.get(j);
    if (text) {
      const words = [...text.codeOf.keys()];
      const fault = words.findIndex((word) => !isMissing(word) && Number.isNaN(truthOf(word)));
      if (fault >= 0) {
        const reason = `${quoted(words[fault])} is not a number. Correct or empty the cell, or name its column as categorical`;
        throw new PlacedError(table, text.codes.indexOf(fault + 1), j, reason);
      }
      const meanings = words.map(truthOf);
      for (let i = 0; i < rows; i++) if (text.codes[i]) own[i] = meanings[text.codes[i] - 1];
    }
    this.#values = own;
    this.gaps = gapsOf(own);
  }

  learn(rows: Int32Array): Learnt<NumberColumn> {
    const { fill, mean, scale } = spreadOf(this.#values, rows);
    return { kind: "number", fill, mean, scale };
  }

  parts({ fill, mean, scale }: NumberColumn): Part[] {
    return [{ values: this.#values, fill, mean, scale }];
  }
}
