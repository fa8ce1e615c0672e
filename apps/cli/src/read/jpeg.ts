const [JFIF, ADOBE, SCAN] = [0xe0, 0xee, 0xda];
const [RESTART, END] = ["[\xd0-\xd7]", "\xd9"];
const SEQUENTIAL_FRAMES = [0xc0, 0xc1];

/**
 * A copy of a JPEG without the harmless oddities that cameras write. libjpeg warns of those just as it does of
 * damage, and only once, so they must be gone before a warning can be believed.
 */
export function withoutOddities(bytes: Buffer): Buffer {
  const parts = [bytes.subarray(0, 2)];
  let isSequential = false;
  for (let at = 2; at + 4 <= bytes.length;) {
    const marker = bytes[at + 1];
    // Stray bytes between segments are passed over.
    if (bytes[at] !== 0xff || marker === 0 || marker === 0xff) {
      at++;
      continue;
    }
    const segment = Buffer.from(bytes.subarray(at, (at += 2 + bytes.readUInt16BE(at + 2))));
    parts.push(segment);
    isSequential ||= SEQUENTIAL_FRAMES.includes(marker);
    // An unknown version or colour transform, and a range of coefficients where there can be only one.
    if (marker === JFIF && segment.includes("JFIF")) segment[9] = 1;
    if (marker === ADOBE && segment[15] > 2) parts.pop();
    if (marker !== SCAN) continue;
    if (isSequential) segment.write("003f00", Math.max(0, segment.length - 3), "hex");
    let scans = withoutPadding(bytes.toString("latin1", at), RESTART);
    // A sequential image is whole before the decoder reaches its end.
    if (!isSequential) scans = withoutPadding(scans, END);
    return Buffer.concat([...parts, Buffer.from(scans, "latin1")]);
  }
  return bytes;
}

/** Data may end in zeros too, so only as many go as stand before every such marker. One after 0xff is always data. */
function withoutPadding(scans: string, marker: string): string {
  const zeros = new RegExp(`(?<=[^\\0\\xff]|\\xff\\0)\\0*(?=\\xff${marker})`, "g");
  const padding = (scans.match(zeros) ?? []).reduce((least, run) => Math.min(least, run.length), Infinity);
  return scans.replace(zeros, (run) => run.slice(padding));
}
