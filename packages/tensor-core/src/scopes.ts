import type { Backend, Matrix } from "./backend.js";

/** Who frees an engine's matrices, and when. */
export class Scopes {
  /** For operations defined outside `Engine`, which pass arguments through `live` and results through `own`. */
  readonly backend: Backend;
  private readonly alive = new Set<Matrix>();
  /** What the open `tidy` calls have made, oldest first. */
  private readonly temporary: Matrix[] = [];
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
  keep(A: Matrix): Matrix {
    const index = this.temporary.lastIndexOf(this.live(A));
    if (index >= 0) this.temporary[index] = KEPT;
    return A;
  }

  /** Frees a matrix now. */
  release(A: Matrix | undefined): void {
    if (A && this.alive.delete(A)) this.backend.free(A);
  }

  /** Frees everything. */
  close(): void {
    for (const A of this.alive) this.backend.free(A);
    this.alive.clear();
  }

  /** Takes charge of a matrix that the backend has made. */
  own(A: Matrix): Matrix {
    this.alive.add(A);
    if (this.depth > 0) this.temporary.push(A);
    return A;
  }

  /** Returns A, or throws if it is not this engine's to use. */
  live(A: Matrix): Matrix {
    if (!this.alive.has(A))
      throw new TypeError("This matrix has been freed, or was not made by this engine.");
    return A;
  }
}

/** Holds a kept matrix's place, so that outer scopes still start where they did. */
const KEPT: Matrix = { rows: 0, columns: 0 };
