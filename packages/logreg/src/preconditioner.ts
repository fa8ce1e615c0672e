import { inverseCholesky } from "@tenfold/linalg";
import type { Problems } from "@tenfold/optim-fmincg";
import type { Engine, FloatType, Matrix, Tensor } from "@tenfold/tensor-core";
import { Columns } from "./columns.js";
import type { LogisticProblems } from "./logistic-problems.js";

/** The share added to the Hessian's diagonal, which outweighs its rounding errors and keeps it positive definite. */
const JITTER: Record<FloatType, number> = { float32: 1e-5, float64: 1e-13 };

/** Float32 cannot resolve a column of which the others leave less than this share unexplained. */
const FLOAT32_RESOLVES = 3e-5;

/** With H = L·Lᵀ, the change of variables θ = θ₀ + L⁻ᵀ·u, under which J is about equally curved every way. */
export class Preconditioner {
  /** Whether some columns are so nearly dependent that float32 would lose what tells them apart. */
  readonly needsFloat64: boolean;
  private readonly engine: Engine;
  private readonly inverse: Matrix;
  private readonly columns: Columns;

  /** It takes over H. */
  constructor(engine: Engine, H: Tensor<Float64Array>, threads?: number) {
    const { data, rows: n } = H;
    const diagonal = (values: ArrayLike<number>, j: number): number => values[j * n + j];
    for (let j = 0; j < n; j++) data[j * n + j] = diagonal(data, j) * (1 + JITTER[engine.dtype]) || 1;
    const inverse = inverseCholesky(H, { threads });
    let leastShare = 1;
    for (let j = 0; j < n; j++)
      leastShare = Math.min(leastShare, 1 / (diagonal(inverse.data, j) ** 2 * diagonal(data, j)));
    this.needsFloat64 = leastShare < FLOAT32_RESOLVES;
    this.engine = engine;
    this.inverse = engine.matrix(inverse);
    this.columns = new Columns(engine, n);
  }

  /** The problems as functions of u, which starts at 0 where they stand now. */
  apply(problems: LogisticProblems): Problems {
    return {
      start: () => {
        const evaluations = problems.start(problems.thetas);
        const gradients = this.times(
          evaluations.map(({ gradient }) => gradient),
          false,
        );
        return evaluations.map(({ cost }, k) => ({ cost, gradient: gradients[k] }));
      },
      lines: (moves) => {
        const directions = this.times(
          moves.map(({ direction }) => direction),
          true,
        );
        return problems.lines(moves.map(({ problem }, i) => ({ problem, direction: directions[i] })));
      },
      advance: (steps) => this.times(problems.advance(steps), false),
    };
  }

  release(): void {
    this.engine.release(this.inverse);
  }

  private times(vectors: readonly Float64Array[], transposeA: boolean): Float64Array[] {
    const { engine: e, inverse, columns } = this;
    return e.tidy(() =>
      columns.read(e.matmul(inverse, columns.write(vectors), { transposeA, lowerA: true }), vectors.length),
    );
  }
}
