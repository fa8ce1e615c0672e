import {
  bandNear,
  digitHeight,
  gapBetween,
  type Glyph,
  heightOf,
  inkOf,
  middleOf,
  overlapOf,
  type Row,
} from "./glyph.js";

interface Host {
  row: Row;
  /** Its glyphs of full size, which say where the line runs. */
  digits: Row;
  size: number;
  top: number;
  bottom: number;
}

/** Gives dots, dashes and the pieces of broken digits to the heavier rows that they lie in. */
export function absorbFragments(rows: readonly Row[]): Row[] {
  const hosts: Host[] = [];
  for (const row of rows.toSorted((a, b) => inkOf(b) - inkOf(a))) {
    const homes = row.map((glyph) => findHome(hosts, glyph));
    const strays = row.filter((_, i) => !homes[i]);
    // A row of its own keeps even the glyph that happens to lie near another.
    const isOwnRow = strays.length > row.length / 2;
    if (!isOwnRow) row.forEach((glyph, i) => homes[i]?.row.push(glyph));
    if (strays.length > 0) hosts.push(toHost(isOwnRow ? row : strays));
  }
  return hosts.map((host) => host.row);
}

function toHost(row: Row): Host {
  const size = digitHeight(row);
  const digits = row.filter((glyph) => heightOf(glyph) >= 0.6 * size);
  const top = Math.min(...digits.map((glyph) => glyph.top));
  return { row, digits, size, top, bottom: Math.max(...digits.map((glyph) => glyph.bottom)) };
}

function findHome(hosts: readonly Host[], glyph: Glyph): Host | undefined {
  let home: Host | undefined;
  let best = 0;
  for (const host of hosts) {
    if (glyph.top > host.bottom + host.size / 2 || glyph.bottom < host.top - host.size / 2) continue;
    const fit = fitIn(host, glyph);
    if (fit > best) [home, best] = [host, fit];
  }
  return home;
}

/** Above 0 for a glyph that belongs in the row, and the higher the better it sits there. */
function fitIn({ digits, size }: Host, glyph: Glyph): number {
  if (heightOf(glyph) > 2.2 * size || digits.every((digit) => gapBetween(digit, glyph) > 1.5 * size))
    return 0;
  const band = bandNear(digits, glyph);
  const { strength, thickness } = band.mark;
  if (glyph.mark.strength < 0.3 * strength || glyph.mark.thickness > 2.5 * thickness + 1) return 0;
  // The halves of a lone digit, broken where the pen ran dry, lie one above the other.
  const isStacked = gapBetween(band, glyph) < 0 && overlapOf(band, glyph) > -0.08 * (size + heightOf(glyph));
  if (digits.length <= 2 && isStacked) return 1;
  // A comma hangs below the line, but nothing belongs far above it.
  const drop = (middleOf(glyph) - middleOf(band)) / Math.max(heightOf(band), heightOf(glyph));
  return (drop > 0 && heightOf(glyph) < 0.6 * size ? 0.85 : 0.6) - Math.abs(drop);
}
