import type { LineImage } from "../image/plane.js";
import { putLine, takeLine, withPasses } from "../passes.js";

/** Grey levels as the detector sees them. */
export const relief = (grey: LineImage): Float32Array =>
  withPasses((passes) => takeLine(passes.relief(putLine(grey))).data);
