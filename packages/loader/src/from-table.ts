// Every table comes this way: from a file of cells, or from a matrix that has its labels in one column.
import { splitMatrix, type Encoding } from "@tenfold/datafiles";
import {
  explained,
  knownWords,
  matrixTable,
  reading,
  readTable,
  requireColumn,
  toDataset,
  OptionError,
  writtenColumn,
  type Table,
} from "@tenfold/datafiles/internal";
import { encodingOf } from "@tenfold/tabular";
import { assemble, encodeTable, TrainingTable } from "@tenfold/tabular/internal";
import type { Tensor } from "@tenfold/tensor-core";
import type { Examples, Kept, Request } from "./data.js";
import { holdsPictures } from "./table-of-pictures.js";

export function fromTable(bytes: Uint8Array, request: Request): Promise<Examples> {
  return reading(request.name, () => (request.model ? forModel(bytes, request) : toTrainOn(bytes, request)));
}

/** A matrix is an array, and stays as it is, unless it is for a model of a table. */
export function fromMatrix(matrix: Tensor, request: Request): Omit<Examples, "format"> {
  const { name, model } = request;
  const encoding = model && encodingOf(model);
  if (!encoding) return splitMatrix(matrix, { ...request, encoding: model && plainEncoding(model) });
  const table = matrixTable(matrix, name);
  try {
    return { ...encodeTable(table, encoding, request), encoding };
  } catch (error) {
    throw explained(name, error);
  }
}

async function toTrainOn(bytes: Uint8Array, request: Request): Promise<Examples> {
  const table = await readTable(bytes, { ...request, skipBlankRows: true });
  if (holdsPictures(table, request)) return { ...toDataset(table, request), format: "table" };
  return examplesOf(new TrainingTable(table, request));
}

/** X is built only if it is asked for, since training builds a standardised one of its own. */
function examplesOf(table: TrainingTable): Examples {
  const { y, encoding, notes } = table;
  let X: Examples["X"] | undefined;
  return {
    get X() {
      return (X ??= assemble(table.parts(), table.rows));
    },
    y,
    notes,
    format: "table",
    encoding,
    table,
  };
}

async function forModel(bytes: Uint8Array, request: Request): Promise<Examples> {
  const model = request.model as NonNullable<Request["model"]>;
  const encoding = encodingOf(model);
  const options = {
    ...request,
    known: knownWords(encoding ?? plainEncoding(model)),
    decimal: request.decimal ?? encoding?.decimal,
    skipBlankRows: request.labelledOnly,
  };
  const table = await readTable(bytes, options);
  const kept = keptOf(table, request);
  if (encoding) return { ...encodeTable(table, encoding, request), format: "table", encoding, kept };

  // Other models know nothing to fill a gap with.
  const blankRows = blankRowsOf(table);
  const filled = blankRows.length > 0 ? await readTable(bytes, { ...options, skipBlankRows: true }) : table;
  if (blankRows.length > 0)
    filled.notes.push(
      `The model cannot fill in gaps, so it passes over the blank rows: ${blankRows.length}.`,
    );
  return {
    ...toDataset(filled, { ...request, encoding: plainEncoding(model) }),
    format: "table",
    kept,
    blankRows,
  };
}

/** The encoding of a model of format version 1 or of pictures, or else unnamed columns for one of arrays. */
function plainEncoding({ input, inputs }: NonNullable<Request["model"]>): Encoding {
  const unnamed = (): Encoding["columns"] =>
    Array.from({ length: inputs }, () => ({ name: "", role: "feature" }));
  return (input?.table as Encoding | undefined) ?? { header: false, columns: unnamed() };
}

function blankRowsOf({ rows, width, texts }: Table): number[] {
  if (texts.size < width) return [];
  const columns = [...texts.values()].map(({ codes, codeOf }) => ({ codes, blank: codeOf.get("") }));
  return [...new Array(rows).keys()].filter((i) => columns.every(({ codes, blank }) => codes[i] === blank));
}

function keptOf(table: Table, { keep }: Request): Kept[] | undefined {
  return keep?.map((wanted) => {
    const j = requireColumn(table, wanted, OptionError);
    const { strings, codes } = writtenColumn(table, j);
    const cells = Array.from({ length: table.rows }, (_, i) => strings[codes[i]]);
    return { name: table.names?.[j] || String(j + 1), cells };
  });
}
