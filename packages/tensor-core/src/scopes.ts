import type { Backend, Held } from "./backend.js";

/** Who frees an engine's matrices, and when. */
export class Scopes {
  /** For operations defined outside `Engine`, which pass arguments through `live` and results through `own`. */
  readonly backend: Backend;
  private readonly alive = new Set<Held>();
  /** What the open `tidy` calls have made, oldest first. */
  private readonly temporary: Held[] = [];
  private depth = 0;

  constructor(backend: Backend) {
    this.backend = backend;
  }

  /** Runs a synchronous computation, then frees every matrix that it made and did not `keep`. */
  tidy<Result>(compute: () => Result): Result {
    const start = this.temporary.length;
    this.depth++;
    try {
      return compute();
    } finally {
      this.depth--;
      while (this.temporary.length > start) this.release(this.temporary.pop());
    }
  }

  /** Lets a matrix outlive every open `tidy`, until `release` or the end of the job. */
  keep<Kept extends Held>(A: Kept): Kept {
    const index = this.temporary.lastIndexOf(this.live(A, A.kind));
    if (index >= 0) this.temporary[index] = KEPT;
    return A;
  }

  /** Frees a matrix now. */
  release(A: Held | undefined): void {
    if (A && this.alive.delete(A)) this.backend.free(A);
  }

  /** Frees everything. */
  close(): void {
    for (const A of this.alive) this.backend.free(A);
    this.alive.clear();
  }

  /** Takes charge of a matrix that the backend has made. */
  own<Made extends Held>(A: Made): Made {
    this.alive.add(A);
    if (this.depth > 0) this.temporary.push(A);
    return A;
  }

  /** The same, for what must not pass for an ordinary matrix on any engine. */
  ownAs<Kind extends Held["kind"]>(kind: Kind, A: Held): Held & { readonly kind: Kind } {
    return this.own(Object.assign(A, { kind }));
  }

  /** Returns A, or throws if it is not this engine's to use, or is neither an ordinary matrix nor of the kind allowed. */
  live<Used extends Held>(A: Used, allowed?: Held["kind"]): Used {
    if (!this.alive.has(A))
      throw new TypeError("This matrix has been freed, or was not made by this engine.");
    if (A.kind !== undefined && A.kind !== allowed) throw new TypeError(USES[A.kind]);
    return A;
  }
}

const USES = {
  examples:
    "Packed examples serve only as matmul's A, and in selectRows and gram. Use matrix() for other operations.",
  weights: "Packed weights serve only as matmul's B after their examples, and in adamOnProduct and read.",
};

/** Holds a kept matrix's place, so that outer scopes still start where they did. */
const KEPT: Held = { rows: 0, columns: 0 };
