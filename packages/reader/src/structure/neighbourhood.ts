import { boxOf, type Strip } from "../image/strip.js";

/** The side of a bucket, in pixels. */
const BUCKET = 256;

/** Strips, filed by where they lie, so that a crowded page does not compare each with all the others. */
export class Neighbourhood<Item extends Strip> {
  readonly all: Item[] = [];
  private readonly buckets = new Map<number, Item[]>();

  add(item: Item): void {
    this.all.push(item);
    for (const key of keysOf(item, 0))
      (this.buckets.get(key) ?? this.buckets.set(key, []).get(key))?.push(item);
  }

  /** At least the items whose boxes come within `margin` of the strip's. */
  near(strip: Strip, margin: number): Item[] {
    return [...new Set(keysOf(strip, margin).flatMap((key) => this.buckets.get(key) ?? []))];
  }
}

function keysOf(strip: Strip, margin: number): number[] {
  const { x, y, width, height } = boxOf(strip);
  const keys: number[] = [];
  for (let row = Math.floor((y - margin) / BUCKET); row * BUCKET <= y + height + margin; row++) {
    for (let column = Math.floor((x - margin) / BUCKET); column * BUCKET <= x + width + margin; column++)
      keys.push(row * 2 ** 26 + column);
  }
  return keys;
}
