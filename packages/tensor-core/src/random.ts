/** Seeded random numbers (the sfc32 generator): one seed gives one sequence on every platform. */
export class Random {
  private readonly state: Int32Array;

  constructor(seed = 0) {
    if (!Number.isSafeInteger(seed)) throw new RangeError(`The seed must be a whole number, but is ${seed}.`);
    this.state = Int32Array.of(0x9e3779b9, seed, Math.floor(seed / 2 ** 32), 1);
    // Neighbouring seeds start alike; these rounds mix them apart.
    for (let round = 0; round < 16; round++) this.next();
  }

  /** Uniform in [0, 1), with 32 random bits. */
  next(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return (result >>> 0) / 2 ** 32;
  }

  /** Uniform in [low, high). */
  uniform(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** A whole number from 0 to `count` − 1. */
  integer(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** Gaussian, by the Box-Muller transform. */
  normal(mean = 0, deviation = 1): number {
    return mean + deviation * Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
  }

  /** The numbers 0 to `count` − 1, in random order. */
  permutation(count: number): Int32Array {
    const order = new Int32Array(count);
    for (let i = 0; i < count; i++) {
      const j = this.integer(i + 1);
      order[i] = order[j];
      order[j] = i;
    }
    return order;
  }
}
