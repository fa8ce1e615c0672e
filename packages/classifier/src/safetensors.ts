// The safetensors container: the header's length in 8 bytes, a JSON header, then the tensors end to end.
// All numbers are little-endian, as they are in the memory of every platform that runs WebAssembly SIMD.
import { Tensor } from "@tenfold/tensor-core";

export interface Safetensors {
  readonly metadata: Readonly<Record<string, string>>;
  readonly tensors: ReadonlyMap<string, Tensor<Float64Array>>;
}

interface Entry {
  readonly dtype: string;
  readonly shape: number[];
  readonly data_offsets: [number, number];
}

const PREFIX = 8;

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

export function encodeSafetensors({ metadata, tensors }: Safetensors): Uint8Array<ArrayBuffer> {
  const entries: Record<string, Entry> = {};
  let size = 0;
  for (const [name, { shape, data }] of tensors) {
    entries[name] = { dtype: "F64", shape: [...shape], data_offsets: [size, (size += data.byteLength)] };
  }
  const header = new TextEncoder().encode(JSON.stringify({ __metadata__: metadata, ...entries }));
  // Spaces pad the header, so that a reader can map the numbers in place.
  const start = PREFIX + 8 * Math.ceil(header.length / 8);
  const bytes = new Uint8Array(start + size).fill(0x20, PREFIX, start);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(start - PREFIX), true);
  bytes.set(header, PREFIX);
  for (const [name, { data }] of tensors) bytes.set(bytesOf(data), start + entries[name].data_offsets[0]);
  return bytes;
}

/** Whether the bytes start as a safetensors file does. */
export function isSafetensors(bytes: Uint8Array): boolean {
  // No header reaches 4 GiB, so the length's upper half is zero.
  return bytes[PREFIX] === "{".charCodeAt(0) && bytes.subarray(4, PREFIX).every((byte) => byte === 0);
}

/** Reads the header, and leaves the tensors until the caller has looked at the metadata. */
export function openSafetensors(bytes: Uint8Array): {
  metadata: Safetensors["metadata"];
  readTensors(): Safetensors["tensors"];
} {
  const start = PREFIX + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  if (start > bytes.length) throw new RangeError("it ends inside its header");
  const { __metadata__: metadata = {}, ...entries } = parseHeader(bytes.subarray(PREFIX, start));
  return { metadata, readTensors: () => readTensors(entries, bytes.subarray(start)) };
}

function parseHeader(bytes: Uint8Array): { __metadata__?: Safetensors["metadata"] } {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new SyntaxError("its header is not JSON", { cause });
  }
}

function readTensors(entries: Record<string, Entry>, body: Uint8Array): Safetensors["tensors"] {
  const tensors = new Map<string, Tensor<Float64Array>>();
  let next = 0;
  const inOrder = Object.entries(entries).sort(([, a], [, b]) => a.data_offsets?.[0] - b.data_offsets?.[0]);
  for (const [name, { dtype, shape, data_offsets: offsets }] of inOrder) {
    if (dtype !== "F64" || !Array.isArray(shape) || offsets?.[0] !== next || !(offsets[1] >= next)) {
      throw new RangeError(`the header's entry for ${name} is wrong`);
    }
    if (offsets[1] > body.length) throw new RangeError(`it ends inside ${name}`);
    tensors.set(name, new Tensor(new Float64Array(new Uint8Array(body.subarray(...offsets)).buffer), shape));
    next = offsets[1];
  }
  if (next !== body.length) throw new RangeError(`${body.length - next} bytes follow its last tensor`);
  return tensors;
}
