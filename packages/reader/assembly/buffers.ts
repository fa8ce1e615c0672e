// What passes take and give. src/passes.ts reads the fields in the order in which they are declared.

/** A pass may read or write this many bytes past the end of an image, so that it can work in whole vectors. */
const SLACK = 32;

function zeroed(bytes: i32): usize {
  const address = heap.alloc(bytes + SLACK);
  memory.fill(address, 0, bytes + SLACK);
  return address;
}

/** One byte a pixel, row after row. */
export class Plane {
  constructor(
    readonly width: i32,
    readonly height: i32,
    readonly data: usize,
  ) {}

  get length(): i32 {
    return this.width * this.height;
  }

  at(index: i32): i32 {
    return load<u8>(this.data + index);
  }

  set(index: i32, level: i32): void {
    store<u8>(this.data + index, level);
  }
}

/** One float32 a pixel, row after row. */
export class Line {
  constructor(
    readonly width: i32,
    readonly height: i32,
    readonly data: usize,
  ) {}

  address(y: i32, x: i32): usize {
    return this.data + 4 * (y * this.width + x);
  }
}

/** A text that the search found: its measures, and its symbols and their frames. */
export class Finding {
  constructor(
    readonly measures: f64[],
    readonly places: i32[],
  ) {}
}

export function newPlane(width: i32, height: i32): Plane {
  return new Plane(width, height, zeroed(width * height));
}

export function newLine(width: i32, height: i32): Line {
  return new Line(width, height, zeroed(4 * width * height));
}

export function newIntegers(length: i32): i32[] {
  return new Array<i32>(length);
}

export function newReals(length: i32): f64[] {
  return new Array<f64>(length);
}

/** `counts[index] += amount`, for hot loops, as AssemblyScript makes that a checked call. */
export function tally(counts: i32[], index: i32, amount: i32 = 1): void {
  const count = counts.dataStart + 4 * index;
  store<i32>(count, load<i32>(count) + amount);
}

export function forget(): void {
  heap.reset();
}
