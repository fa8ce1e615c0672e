import { inflate } from "./inflate.js";
import { MAX_BYTES } from "./limits.js";

/** A file's contents, gzipped or not. */
export type Bytes = Uint8Array | ArrayBuffer;

/** How far to unpack a gzip file that claims to be past the limit. A truncated one claims a random size. */
const BENEFIT_OF_DOUBT = 2 ** 28;

/** The first bytes, one character each, to match signatures against. */
export function opening(bytes: Uint8Array, length: number): string {
  return String.fromCharCode(...bytes.subarray(0, length));
}

/** Every reader's first step: gunzips where needed, and refuses what is plainly not data. */
export async function unpack(input: Bytes): Promise<Uint8Array> {
  if (!ArrayBuffer.isView(input) && !(input instanceof ArrayBuffer)) {
    throw new TypeError(
      `it takes a file's bytes, as a Uint8Array or an ArrayBuffer, but got ${typeof input}`,
    );
  }
  // A plain view, since a Node Buffer's `slice` does not copy.
  let bytes = ArrayBuffer.isView(input)
    ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
    : new Uint8Array(input);
  if (bytes.length > MAX_BYTES) throw new RangeError("it is larger than the limit of 2 GiB");
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
    const size = bytes.subarray(-4).reduceRight((value, byte) => value * 256 + byte, 0);
    bytes = await inflate(bytes, "gzip", size, size > MAX_BYTES ? BENEFIT_OF_DOUBT : MAX_BYTES);
  }
  if (bytes.length === 0) throw new Error("it is empty");
  if (/^(\xef\xbb\xbf)?\s*<(!doctype html|html|head)[\s>]/i.test(opening(bytes, 256))) {
    throw new Error("it is an HTML page, not data. A download has probably failed");
  }
  return bytes;
}
