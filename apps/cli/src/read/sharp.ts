import { createRequire } from "node:module";
import type Sharp from "sharp";

// Its CommonJS build loads in half the time, which is a sixth of reading one image.
export const sharp: typeof Sharp = createRequire(import.meta.url)("sharp");

// Each image is read once, and the threads are better spent on several images than on one.
sharp.cache(false);
sharp.concurrency(1);
