import { foldedSizes, type ConvArchitecture } from "@tenfold/nn";
import type { Trained } from "../../../packages/reader/src/networks/networks.js";
import type { PackedNetwork } from "../../../packages/reader/src/networks/packed.js";

const short = (value: number): number => Number(value.toPrecision(5));

/** Rounds each weight to a byte, with a scale for each filter. */
export function pack(architecture: ConvArchitecture, folded: Float32Array): PackedNetwork {
  const [scales, biases, bytes]: number[][] = [[], [], []];
  let start = 0;
  for (const { filters: size, bias: count } of foldedSizes(architecture)) {
    const weights = folded.subarray(start, (start += size));
    const largest = new Array<number>(count).fill(1e-12);
    weights.forEach((weight, i) => (largest[i % count] = Math.max(largest[i % count], Math.abs(weight))));
    const steps = largest.map((weight) => short(weight / 127));
    weights.forEach((weight, i) => bytes.push(Math.round(weight / steps[i % count])));
    scales.push(...steps);
    biases.push(...Array.from(folded.subarray(start, (start += count)), short));
  }
  const weights = Buffer.from(Int8Array.from(bytes).buffer).toString("base64");
  return { architecture, scales, biases, weights };
}

/** The source of the module that the reader imports. */
export const toModule = (
  trained: Trained,
): string => `// Written by tooling/reader-training. MODEL_CARD.md credits the data.
import type { Trained } from "./networks.js";

// prettier-ignore
export const trained: Trained = ${JSON.stringify(trained)};
`;
