import { reasonOf } from "./errors.js";
import { MAX_BYTES, PAST_MAX_BYTES } from "./limits.js";

type Format = "gzip" | "deflate" | "deflate-raw";

const NODE_NAMES = { gzip: "Gunzip", deflate: "Inflate", "deflate-raw": "InflateRaw" } as const;

/** Deflate cannot shrink anything by more than this. */
const MAX_RATIO = 1032;

/**
 * Unpacks with zlib, in pieces of about `chunkSize` bytes, and stops past `limit`. In Node,
 * another thread unpacks the next piece meanwhile.
 */
export async function* inflateChunks(
  bytes: Uint8Array,
  format: Format,
  chunkSize: number,
  limit: number,
): AsyncGenerator<Uint8Array> {
  // Node's own DecompressionStream is four times slower, since its pieces are small.
  const zlib = globalThis.process?.getBuiltinModule?.("node:zlib");
  const chunks = zlib
    ? zlib[`create${NODE_NAMES[format]}`]({
        chunkSize: Math.min(chunkSize, bytes.length * MAX_RATIO) + 64,
      }).end(bytes)
    : format === "gzip"
      ? gunzip(bytes, limit)
      : piecesOf(new Blob([bytes as BlobPart]).stream().pipeThrough(new DecompressionStream(format)));
  let length = 0;
  try {
    for await (const chunk of chunks) {
      if ((length += chunk.length) > limit) break;
      yield new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
    }
  } catch (cause) {
    throw new Error(`its compressed data is truncated or damaged (${reasonOf(cause)})`, { cause });
  }
  if (length > limit)
    throw new RangeError(format === "gzip" ? PAST_MAX_BYTES : "it unpacks to more than its header says");
}

/** The same in one piece. `size` is what the file claims. */
export async function inflate(
  bytes: Uint8Array,
  format: Format,
  size: number,
  limit = size,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  // A gzip file of several members gives the size of only the last.
  const chunkSize = Math.min(Math.max(size, 2 ** 22), limit, MAX_BYTES - 64);
  for await (const chunk of inflateChunks(bytes, format, chunkSize, limit)) chunks.push(chunk);
  if (chunks.length === 1) return chunks[0];
  const whole = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}

/** A browser's DecompressionStream refuses a gzip file of several members, such as `cat` and bgzip make. */
async function* gunzip(bytes: Uint8Array, limit: number): AsyncGenerator<Uint8Array> {
  const { Inflate } = await import("pako");
  const inflater = new Inflate();
  const chunks: Uint8Array[] = [];
  let length = 0;
  inflater.onData = (chunk) => {
    chunks.push(chunk);
    // The only way to stop it. The caller sees the length, and says why.
    if ((length += chunk.length) > limit) throw new RangeError();
  };
  try {
    if (!inflater.push(bytes, true)) throw new Error(inflater.msg);
  } catch (error) {
    if (length <= limit) throw error;
  }
  yield* chunks;
}

/** Safari's streams cannot be iterated. */
async function* piecesOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}
