import { foldedSizes, type ConvArchitecture } from "@tenfold/nn";
import { fromBase64 } from "@tenfold/tensor-core/internal";

/** A trained network, with batch normalisation folded in. */
export interface PackedNetwork {
  architecture: ConvArchitecture;
  /** A scale and a bias for each filter, a layer after another. */
  scales: number[];
  biases: number[];
  /** One signed byte for each weight, in base 64. A weight is its byte times its filter's scale. */
  weights: string;
}

/** The weights in the order that `ConvPredictor` takes them. */
export function unpack({ architecture, scales, biases, weights }: PackedNetwork): Float32Array {
  const bytes = new Int8Array(fromBase64(weights));
  const folded = new Float32Array(bytes.length + biases.length);
  let [byte, filter] = [0, 0];
  for (const { filters: size, bias: count } of foldedSizes(architecture)) {
    for (let i = 0; i < size; i++, byte++) {
      folded[byte + filter] = bytes[byte] * scales[filter + (i % count)];
    }
    folded.set(biases.slice(filter, filter + count), byte + filter);
    filter += count;
  }
  return folded;
}
