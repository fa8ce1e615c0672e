import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import { PlacedError } from "../table/table.js";
import { countLines } from "./lines.js";

/** Just under the longest string that V8 makes. */
const MAX_TEXT_BYTES = 500 * 2 ** 20;

/** chardet goes through its input once for each language, so it is shown only this much. */
const DETECTED_BYTES = 2 ** 16;

/** chardet's confidence in any encoding that merely could be. It has no more in a table of numbers under `°C`. */
const NO_EVIDENCE = 10;

const UNDECODED = "\ufffd";

/** A file's text. A byte-order mark names its encoding; or else `charset` does; or it is UTF-8; or chardet names it. */
export async function decode(
  bytes: Uint8Array,
  charset?: string,
): Promise<{ text: string; notes: string[] }> {
  if (bytes.length > MAX_TEXT_BYTES)
    throw new RangeError("it is larger than the limit of 500 MiB for text. Save it as Parquet or .npy");
  if (charset !== undefined && !normalizeEncoding(charset)) {
    throw new RangeError(
      `"${charset}" is not a known encoding. Give one such as utf-8, windows-1252, macintosh or shift_jis`,
    );
  }
  const stated = getBOMEncoding(bytes) ?? (charset && normalizeEncoding(charset));
  if (!stated?.startsWith("utf-16") && bytes.subarray(0, 4096).includes(0))
    throw new Error(
      "it is not a text file: it has NUL bytes. If it is UTF-16, give its encoding as utf-16le",
    );

  const name = stated || (isUtf8(bytes) ? "utf-8" : await detect(bytes));
  // The tables of the East Asian encodings are large, and only the full module has them.
  const library = name.startsWith("utf-") ? { legacyHookDecode } : await import("@exodus/bytes/encoding.js");
  const text: string = library.legacyHookDecode(bytes, name);
  // UTF-8 may hold the replacement character as text.
  const fault = text.indexOf(UNDECODED);
  if (fault >= 0 && !(name === "utf-8" && isUtf8(bytes))) {
    const reason = `it is not ${name} text. Give the file's encoding, or save it again as UTF-8`;
    throw new PlacedError({ lines: [countLines(text.slice(0, fault))] }, 0, undefined, reason);
  }
  const guessed = !stated && name !== "utf-8";
  return {
    text,
    notes: guessed
      ? [`It is not UTF-8, and was read as ${name}. If letters look wrong, give its encoding.`]
      : [],
  };
}

function isUtf8(bytes: Uint8Array): boolean {
  const inNode = globalThis.process?.getBuiltinModule?.("node:buffer").isUtf8;
  if (inNode) return inNode(bytes);
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

async function detect(bytes: Uint8Array): Promise<string> {
  const { analyse } = (await import("chardet")).default;
  // ASCII tells nothing, and may fill the first megabytes.
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1024);
  const matches = analyse(bytes.subarray(start, start + DETECTED_BYTES));
  const names = matches.filter(({ confidence }) => confidence > NO_EVIDENCE).map(({ name }) => name);
  return names.map(normalizeEncoding).find(Boolean) ?? "windows-1252";
}
