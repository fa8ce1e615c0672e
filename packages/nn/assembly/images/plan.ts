/** How one convolution runs. src/conv/images/plan.ts explains each field, and writes them in this order. */
export class Plan {
  height: i32;
  width: i32;
  inputs: i32;
  outHeight: i32;
  outWidth: i32;
  outputs: i32;
  kernelHeight: i32;
  kernelWidth: i32;
  strideY: i32;
  strideX: i32;
  padY: i32;
  padX: i32;
  pointsY: i32;
  pointsX: i32;
  depth: i32;
  bands: i32;
  across: i32;
  blockBands: i32;
  vRow: usize;
  vPoint: usize;
  mRow: usize;
  mPoint: usize;
  mOffset: usize;
  linesOffset: usize;
  lineStep: usize;
  spaceBytes: usize;
  rounded: i32;
}
