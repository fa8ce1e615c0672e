import { minimizeTogether } from "@tenfold/optim-fmincg";
import { withVectors } from "@tenfold/tensor-core";

/** `minimizeTogether`, with its arithmetic in the kernels. */
export const minimize: typeof minimizeTogether = (problems, starts, options) =>
  withVectors(starts.length * starts[0].length, (vectors) =>
    minimizeTogether(problems, starts, { ...options, vectors }),
  );
