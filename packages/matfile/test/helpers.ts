import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** Each variable's nested values, strings or reason for refusal, by name. */
export const contents = ({ variables, texts, refused }) =>
  Object.fromEntries([
    ...variables.map(({ name, tensor }) => [name, tensor.toArray()]),
    ...texts.map(({ name, strings }) => [name, strings]),
    ...refused.map(({ name, reason }) => [name, reason]),
  ]);

/** Turns a `-v6` file into a `-v7` one. `change` may alter each variable before it is compressed. */
export function compressed(bytes, change = (variable) => variable) {
  const file = Buffer.from(bytes);
  const parts = [file.subarray(0, 128)];
  for (let at = 128; at < file.length;) {
    const packed = deflateSync(change(file.subarray(at, (at += 8 + file.readUInt32LE(at + 4)))), {
      level: 1,
    });
    parts.push(Buffer.from(Uint32Array.of(15, packed.length).buffer), packed);
  }
  return Buffer.concat(parts);
}
