import { assertFinite, Tensor, type Engine, type FloatArray } from "@tenfold/tensor-core";
import type { Images, ImageShape, Pair, Window } from "./images/images.js";
import { windowOf, type ConvolutionOptions } from "./layers.js";

/** A convolution, then batch normalisation or a bias, then ReLU, then max pooling. */
export interface ConvLayer extends ConvolutionOptions {
  /** The number of output channels. */
  readonly filters: number;
  /** Batch normalisation in place of a bias. Default true. */
  readonly norm?: boolean;
  /** Default true. */
  readonly relu?: boolean;
  /** Default [1, 1]. */
  readonly pool?: Pair;
}

export interface ConvArchitecture {
  /** The input's channels. */
  readonly channels: number;
  readonly layers: readonly ConvLayer[];
}

/** Images of one size, by image, then row, then column, then channel. */
export interface ImageBatch extends ImageShape {
  readonly data: FloatArray;
}

/** A layer with its defaults filled in. Its filters are a matrix of `rows`×`filters`. */
export interface Stage extends Window, Required<Pick<ConvLayer, "filters" | "norm" | "relu" | "pool">> {
  readonly rows: number;
}

export function stagesOf({ channels, layers }: ConvArchitecture): Stage[] {
  if (layers.length === 0) throw new RangeError("A convolutional network needs at least one layer.");
  return layers.map((layer, i) => {
    const { filters, kernel, norm = true, relu = true, pool = [1, 1] } = layer;
    const inputs = i === 0 ? channels : layers[i - 1].filters;
    if (![inputs, filters, kernel?.[0], kernel?.[1]].every((size) => Number.isInteger(size) && size > 0)) {
      const given = `${inputs}, ${filters} and ${JSON.stringify(kernel)}`;
      throw new RangeError(
        `Layer ${i + 1}: channels, filters and kernel must be whole numbers from 1, but are ${given}.`,
      );
    }
    return { ...windowOf(layer), filters, norm, relu, pool, rows: kernel[0] * kernel[1] * inputs };
  });
}

/** The lengths of each layer's two parts of `ConvNetwork.folded()`. */
export function foldedSizes(architecture: ConvArchitecture): { filters: number; bias: number }[] {
  return stagesOf(architecture).map(({ rows, filters }) => ({ filters: rows * filters, bias: filters }));
}

/** Copies a batch into an engine. */
export function loadBatch(
  engine: Engine,
  { data, count, height, width }: ImageBatch,
  channels: number,
): Images {
  const pixels = new Tensor(data, [count, height, width, channels]).reshape([
    count * height * width,
    channels,
  ]);
  assertFinite(pixels, "The images");
  return { values: engine.matrix(pixels), count, height, width };
}
