import { Tensor, type Engine, type FloatArray, type Matrix } from "@tenfold/tensor-core";
import { loadBatch, stagesOf, type ConvArchitecture, type ImageBatch, type Stage } from "./architecture.js";
import { split } from "./flat-arrays.js";
import type { Filters, Images } from "./images/images.js";
import { convolve, prepareFilters, rectify } from "./images/operations.js";
import { RoundedStack } from "./images/rounded-stack.js";

interface FoldedLayer extends Stage {
  readonly W: Matrix;
  readonly scale: Float32Array;
  readonly shift: FloatArray;
  /** W, readied for images of the last height seen. */
  ready?: Filters;
}

/** A trained stack of convolutional layers. It lives in its engine until `dispose`, or the engine closes. */
export class ConvPredictor {
  private readonly engine: Engine;
  private readonly channels: number;
  private readonly layers: FoldedLayer[];
  private readonly stack: RoundedStack | undefined;

  /**
   * `folded` is from `ConvNetwork.folded()`. With `rounded`, simd in float32 takes the large products in 16-bit
   * integers, an image at a time on one thread.
   */
  constructor(engine: Engine, architecture: ConvArchitecture, folded: FloatArray, { rounded = false } = {}) {
    this.engine = engine;
    this.channels = architecture.channels;
    const stages = stagesOf(architecture);
    const lengths = stages.flatMap(({ rows, filters }) => [rows * filters, filters]);
    const parts = split("ConvPredictor: the weights", folded, lengths);
    this.layers = stages.map((stage, i) => ({
      ...stage,
      W: engine.keep(engine.matrix(new Tensor(parts[2 * i], [stage.rows, stage.filters]))),
      scale: new Float32Array(stage.filters).fill(1),
      shift: parts[2 * i + 1].slice(),
    }));
    this.stack = rounded ? RoundedStack.on(engine, this.layers) : undefined;
  }

  /** The last layer's output: a row for each of its pixels, an image after another, and a column for each filter. */
  scores(batch: ImageBatch): Tensor<FloatArray> {
    const { engine } = this;
    return engine.tidy(() => {
      let A = loadBatch(engine, batch, this.channels);
      if (this.stack) return engine.read(this.stack.run(A));
      for (const layer of this.layers) {
        const Z = convolve(engine, A, this.filtersFor(layer, A));
        engine.release(A.values);
        A = rectify(engine, Z, layer);
        engine.release(Z.values);
      }
      return engine.read(A.values);
    });
  }

  dispose(): void {
    this.stack?.release();
    for (const { W, ready } of this.layers) {
      this.engine.release(W);
      this.engine.release(ready?.prepared);
    }
  }

  private filtersFor(layer: FoldedLayer, { height }: Images): Filters {
    if (layer.ready?.height === height) return layer.ready;
    const ready = prepareFilters(this.engine, layer.W, layer, height);
    this.engine.keep(ready.prepared);
    this.engine.release(layer.ready?.prepared);
    return (layer.ready = ready);
  }
}
