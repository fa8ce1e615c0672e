export type MatrixFault =
  | "shape"
  | "not-square"
  | "not-finite"
  | "not-symmetric"
  | "not-positive-definite"
  | "singular"
  | "overflow"
  | "no-convergence";

/** A matrix that an operation cannot take. `reason` says why, for callers that can recover. */
export class MatrixError extends RangeError {
  override readonly name = "MatrixError";
  readonly reason: MatrixFault;

  constructor(reason: MatrixFault, message: string) {
    super(message);
    this.reason = reason;
  }
}
