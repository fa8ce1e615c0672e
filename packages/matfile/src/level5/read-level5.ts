import { Allowance, inflate, reasonOf } from "@tenfold/datafiles/internal";
import { Unzlib } from "fflate";
import { isLargeMatrix } from "../arrays.js";
import { refusal, type Field, type Value } from "../value.js";
import { decodeWithMatForJs, suitsMatForJs } from "./decode.js";
import { ELEMENT, Elements, HEADER_BYTES, TAG_BYTES, type Element } from "./elements.js";
import { isRealDense, readBody, readHeader, type Header } from "./matrix.js";
import { streamMatrix } from "./stream.js";

/** Enough compressed bytes to hold any variable's name and shape. */
const PREVIEW_BYTES = 1024;

/** Reads what MATLAB and Octave save with `-v6` and `-v7`, one variable at a time. */
export async function readLevel5(bytes: Uint8Array): Promise<Field[]> {
  const littleEndian = bytes[126] === "I".charCodeAt(0);
  const elements = new Elements(bytes.subarray(HEADER_BYTES), littleEndian);
  const allowance = new Allowance();
  const fields: Field[] = [];

  const readValue = async (whole: Uint8Array, header: Header): Promise<Value> => {
    const body = new Elements(new Elements(whole, littleEndian).next().bytes, littleEndian);
    readHeader(body);
    return suitsMatForJs(header, body)
      ? decodeWithMatForJs(bytes.subarray(0, HEADER_BYTES), whole, header)
      : readBody(body, header, allowance);
  };

  while (!elements.done) {
    const element = elements.next();
    const start = startOf(element, bytes);
    const preview = new Elements(start.subarray(TAG_BYTES), littleEndian);
    const header = readHeader(preview);
    // MATLAB keeps the contents of its objects in a last variable that has no name.
    if (header.name === "") continue;
    try {
      // On an allowance of its own, only to refuse a vast array before it is unpacked.
      new Allowance().take(header.shape);
      const length = TAG_BYTES + new Elements(start, littleEndian).nextLength;
      const compressed = element.type === ELEMENT.compressed;
      if (compressed) allowance.unpack(length);
      if (compressed && isRealDense(header) && isLargeMatrix(header.shape)) {
        fields.push([header.name, await streamMatrix(element.bytes, length, preview, header, allowance)]);
        continue;
      }
      const whole = compressed ? await inflate(element.bytes, "deflate", length) : start;
      fields.push([header.name, await readValue(whole, header)]);
    } catch (error) {
      fields.push([header.name, refusal(error)]);
    }
  }
  return fields;
}

/** A variable from its tag on: all of a plain one, and the beginning of a compressed one. */
function startOf({ type, bytes }: Element, file: Uint8Array): Uint8Array {
  if (type === ELEMENT.matrix)
    return new Uint8Array(file.buffer, bytes.byteOffset - TAG_BYTES, TAG_BYTES + bytes.length);
  if (type !== ELEMENT.compressed)
    throw new RangeError(`it is damaged: a variable was expected, not element type ${type}`);
  let preview: Uint8Array = new Uint8Array();
  try {
    new Unzlib((chunk) => (preview = chunk)).push(bytes.subarray(0, PREVIEW_BYTES));
  } catch (cause) {
    throw new Error(`its compressed data is damaged (${reasonOf(cause)})`, { cause });
  }
  return preview;
}
