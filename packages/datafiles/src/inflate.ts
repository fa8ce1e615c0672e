import { MAX_BYTES, PAST_MAX_BYTES } from "./limits.js";

type Format = "gzip" | "deflate" | "deflate-raw";

const NODE_METHODS = { gzip: "gunzipSync", deflate: "inflateSync", "deflate-raw": "inflateRawSync" } as const;

/** Deflate cannot shrink anything by more than this. */
const MAX_RATIO = 1032;

/** Unpacks with the platform's zlib. `size` is what the file claims, and unpacking stops past `limit`. */
export async function inflate(
  bytes: Uint8Array,
  format: Format,
  size: number,
  limit = size,
): Promise<Uint8Array> {
  if (limit > MAX_BYTES) throw new RangeError(PAST_MAX_BYTES);
  // Node's DecompressionStream is four times slower than one call that fills one buffer.
  const zlib = globalThis.process?.getBuiltinModule?.("node:zlib");
  try {
    if (!zlib) return await inflateStream(bytes, format, limit);
    const chunkSize = Math.min(size, limit, bytes.length * MAX_RATIO) + 4096;
    const output = zlib[NODE_METHODS[format]](bytes, { chunkSize, maxOutputLength: Math.max(limit, 1) });
    return new Uint8Array(output.buffer, output.byteOffset, output.length);
  } catch (cause) {
    if (cause instanceof RangeError) {
      const reason =
        limit > size || format === "gzip" ? PAST_MAX_BYTES : "it unpacks to more than its header says";
      throw new RangeError(reason, { cause });
    }
    throw new Error(`its compressed data is truncated or damaged (${(cause as Error).message})`, { cause });
  }
}

async function inflateStream(bytes: Uint8Array, format: Format, limit: number): Promise<Uint8Array> {
  const reader = new Blob([bytes as BlobPart])
    .stream()
    .pipeThrough(new DecompressionStream(format))
    .getReader();
  const chunks: BlobPart[] = [];
  for (let length = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    if ((length += next.value.length) > limit) {
      await reader.cancel();
      throw new RangeError(PAST_MAX_BYTES);
    }
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
