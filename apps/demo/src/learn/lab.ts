import { connect } from "../ui/connect.js";
import type { LearnApi } from "./worker/index.js";

/** The worker that holds the digits, and does all of the Learn view's computing. */
export const lab = connect<LearnApi>(
  new Worker(new URL("./worker/index.ts", import.meta.url), { type: "module" }),
);
