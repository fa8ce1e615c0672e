import { pixelMachine } from "../image/machine.js";

/** One line of writing in grey levels from 0 to 255, by rows: dark ink on light paper. */
export interface LineImage {
  data: Uint8Array | Uint8ClampedArray | Float32Array;
  width: number;
  height: number;
}

/** Resamples with a triangle filter, widened when shrinking so that thin strokes are never skipped. */
export function resize(image: LineImage, width: number, height: number): LineImage & { data: Float32Array } {
  const machine = pixelMachine();
  const { heap, kernels } = machine;
  const room = 4 * Math.max(image.height * image.width, height * image.width, height * width);
  return heap.borrow(2 * room, (from) => {
    const to = from + room;
    /** Resamples the rows and writes them as columns, so twice over resizes both ways. */
    const resampleAndTurn = (rows: number, columns: number, target: number): void => {
      kernels.resampleRows(from, rows, columns, target, Math.max(1, (0.8 * rows) / target), to);
      kernels.transposePart(target, columns, to, 4 * columns, from, 4 * target);
    };
    machine.floats(from, image.data.length).set(image.data);
    resampleAndTurn(image.height, image.width, height);
    resampleAndTurn(image.width, height, width);
    return { data: new Float32Array(machine.floats(from, height * width)), width, height };
  });
}
