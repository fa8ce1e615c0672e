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
import { likeness } from "./statistics.js";

interface Host {
  row: Row;
  /** Its glyphs of full size, which say where the line runs. */
  digits: Row;
  size: number;
  top: number;
  bottom: number;
}

/**
 * Gives dots, dashes and the pieces of broken digits to the heavier rows that they lie in. `suspects` join a row
 * in the same way, or are dropped.
 */
export function absorbFragments(rows: readonly Row[], suspects: readonly Glyph[]): Row[] {
  const hosts: Host[] = [];
  for (const row of rows.toSorted((a, b) => inkOf(b) - inkOf(a))) {
    const guest = toHost(row);
    const homes = row.map((glyph) => findHome(hosts, glyph));
    const strays = row.filter((_, i) => !homes[i]);
    const twin =
      homes.find((host) => host && shareLine(host, guest)) ?? hosts.find((host) => holdsHalves(host, guest));
    if (twin) Object.assign(twin, toHost([...twin.row, ...row]));
    // A row of its own keeps even the glyph that happens to lie near another.
    else if (strays.length > row.length / 2) hosts.push(guest);
    else {
      row.forEach((glyph, i) => homes[i]?.row.push(glyph));
      if (strays.length > 0) hosts.push(toHost(strays));
    }
  }
  for (const glyph of suspects) {
    const home = findHome(hosts, glyph);
    if (home && heightOf(glyph) < 1.5 * home.size) home.row.push(glyph);
  }
  return hosts.map((host) => host.row);
}

function toHost(row: Row): Host {
  const size = digitHeight(row);
  const digits = row.filter((glyph) => heightOf(glyph) >= 0.6 * size);
  const top = Math.min(...digits.map((glyph) => glyph.top));
  return { row, digits, size, top, bottom: Math.max(...digits.map((glyph) => glyph.bottom)) };
}

/** Broken digits can split one line into two chains that run through each other. */
function shareLine(a: Host, b: Host): boolean {
  const overlap = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return likeness(a.size, b.size) > 0.45 && overlap > 0.7 * Math.min(a.bottom - a.top, b.bottom - b.top);
}

/** Digits broken at the waist chain into a row of tops and a row of bottoms, which one whole digit spans. */
function holdsHalves(host: Host, guest: Host): boolean {
  if (!shareLine(host, guest)) return false;
  const height = Math.max(host.bottom, guest.bottom) - Math.min(host.top, guest.top);
  return (
    host.digits.some((digit) => digit.mark.shaped && heightOf(digit) > 0.7 * height) &&
    guest.digits.every((part) => host.digits.some((digit) => gapBetween(digit, part) < 0))
  );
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
  const isAmong =
    digits.some(({ left }) => left < glyph.left) && digits.some(({ right }) => right > glyph.right);
  const reach = (isAmong ? 4 : 1.5) * size;
  if (
    heightOf(glyph) > (digits.length > 1 ? 2.2 : 3.5) * size ||
    digits.every((digit) => gapBetween(digit, glyph) > reach)
  )
    return 0;
  const band = bandNear(digits, glyph);
  const { strength, thickness } = band.mark;
  if (glyph.mark.strength < 0.3 * strength || glyph.mark.thickness > 2.5 * thickness + 1) return 0;
  // Small writing beside an edge or a streak is not a part of it.
  const isDwarfed = band.mark.shaped ? glyph.mark.thickness < 0.25 * thickness : heightOf(glyph) < 0.3 * size;
  if (glyph.mark.shaped && isDwarfed) return 0;
  if (digits.length <= 2 && areHalves(band, glyph, digits.length === 1)) return 1;
  // A comma hangs below the line, but nothing belongs far above it.
  const drop = (middleOf(glyph) - middleOf(band)) / Math.max(heightOf(band), heightOf(glyph));
  return (drop > 0 && heightOf(glyph) < 0.6 * size ? 0.85 : 0.6) - Math.abs(drop);
}

/** The halves of a digit broken where the pen ran dry lie one above the other, and are squatter than two digits. */
function areHalves(a: Glyph, b: Glyph, isAlone: boolean): boolean {
  const height = Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top);
  const width = Math.max(a.right, b.right) - Math.min(a.left, b.left);
  const areDigits =
    a.mark.shaped && b.mark.shaped && likeness(heightOf(a), heightOf(b)) > 0.6 && height > 1.8 * width;
  if (gapBetween(a, b) >= 0) return false;
  return areDigits ? isAlone && overlapOf(a, b) >= 0 : overlapOf(a, b) > -0.08 * height;
}
