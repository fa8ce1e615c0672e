import { putPlane, takePlane, withPasses } from "../passes.js";
import type { Plane } from "./plane.js";

export const invert = (plane: Plane): Plane =>
  withPasses((passes) => takePlane(passes.invert(putPlane(plane))));
