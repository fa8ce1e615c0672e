import { Random } from "@tenfold/tensor-core";

/** Seeded random numbers, with the draws that synthesis makes all the time. */
export class Chance extends Random {
  happens(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.integer(items.length)];
  }

  /** One of the items, each as likely as its weight. */
  weighted<Item>(items: readonly (readonly [weight: number, item: Item])[]): Item {
    let left = this.next() * items.reduce((sum, [weight]) => sum + weight, 0);
    return (items.find(([weight]) => (left -= weight) < 0) ?? items[0])[1];
  }

  /** Bell-shaped about zero with the given deviation, but never beyond three deviations. */
  spread(deviation: number): number {
    return 2 * deviation * (this.next() + this.next() + this.next() - 1.5);
  }

  /** Uniform in the logarithm. */
  scale(low: number, high: number): number {
    return low * (high / low) ** this.next();
  }
}
