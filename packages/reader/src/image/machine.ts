import { Machine } from "@tenfold/tensor-core/kernels";

/** The kernels for passes over pixels, which are too short to share between threads. */
export const pixelMachine = (): Machine => Machine.for("float32", 1);
