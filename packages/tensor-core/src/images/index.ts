export type { Filters, Images, ImageShape, Moments, Pair, Window } from "./images.js";
export { channelMoments, convolve, convolveBack, prepareFilters } from "./operations.js";
export { rectifierSums, rectify, rectifyBack } from "./operations.js";
export { RoundedStack } from "./rounded-stack.js";
