import type { Engine, Matrix } from "@tenfold/tensor-core";
import { dense, SimdBackend } from "@tenfold/tensor-core/internal";
import { KERNELS } from "../../generated/kernels.js";
import { checkChannels, checkImages, checkPool, checkSlide } from "./checks.js";
import {
  pixelsOf,
  type Filters,
  type Images,
  type ImageShape,
  type Rectifier,
  type Window,
} from "./images.js";
import { prepareFilters } from "./operations.js";
import { chooseMethod, planConvolution } from "./plan.js";

/** A shallower product does not repay the rounding of its rows. */
const LEAST_DEPTH = 32;

/** A convolution and its rectifier, which no longer learn. */
export interface FixedLayer extends Window, Rectifier {
  readonly W: Matrix;
}

interface Ready extends Filters {
  readonly rounded: boolean;
  /** The rectifier's scale and shift. */
  readonly terms: Matrix;
}

/** How images of one size go through the stack: the words of assembly/kernels/conv-stack.ts, and the room needed. */
interface Route {
  readonly steps: Uint32Array;
  readonly spaceBytes: number;
  readonly layerBytes: number;
  readonly output: ImageShape;
}

/**
 * Trained layers, readied to take one small image after another with the least delay, on the calling thread. Their
 * large products are in 16-bit integers, which moves a score by about a thousandth of the scores' spread.
 */
export class RoundedStack {
  private readonly engine: Engine;
  private readonly backend: SimdBackend;
  private readonly layers: readonly FixedLayer[];
  /** For images of this height: the filters, and a route for each width. */
  private height = 0;
  private readonly ready: Ready[] = [];
  private readonly routes = new Map<number, Route>();

  /** Undefined unless the engine is simd in float32. */
  static on(engine: Engine, layers: readonly FixedLayer[]): RoundedStack | undefined {
    const { backend, dtype } = engine;
    return backend instanceof SimdBackend && dtype === "float32"
      ? new RoundedStack(engine, backend, layers)
      : undefined;
  }

  private constructor(engine: Engine, backend: SimdBackend, layers: readonly FixedLayer[]) {
    this.engine = engine;
    this.backend = backend;
    this.layers = layers;
  }

  /** The last layer's output. */
  run(X: Images): Matrix {
    const { engine, backend, layers } = this;
    const { heap, kernels } = backend.machine.with(KERNELS);
    checkImages(engine, "RoundedStack", X, layers[0].W.rows / (layers[0].kernel[0] * layers[0].kernel[1]));
    if (X.height !== this.height) this.routes.clear();
    this.height = X.height;
    const { steps, spaceBytes, layerBytes, output } = this.routes.get(X.width) ?? this.plan(X);
    const Y = dense(
      engine.own(backend.empty(X.count * pixelsOf(output), layers[layers.length - 1].W.columns)),
    );
    const input = dense(X.values);
    heap.borrow(spaceBytes + 2 * layerBytes + steps.byteLength, (space) => {
      const z = space + spaceBytes;
      const words = z + 2 * layerBytes;
      heap.view(Uint32Array, words, steps.length).set(steps);
      for (let image = 0; image < X.count; image++) {
        const x = input.address + (4 * input.size * image) / X.count;
        kernels.runStack(
          words,
          layers.length,
          space,
          x,
          z,
          z + layerBytes,
          Y.address + (4 * Y.size * image) / X.count,
        );
      }
    });
    return Y;
  }

  /** Frees what was readied. The layers' W stay the caller's. */
  release(): void {
    for (const { prepared, terms } of this.ready.splice(0))
      [prepared, terms].forEach((A) => this.engine.release(A));
    this.routes.clear();
  }

  private plan({ height, width }: ImageShape): Route {
    let shape = { count: 1, height, width };
    let spaceBytes = 0;
    let largest = 0;
    const words = this.layers.map((layer, i) => {
      const scores = checkSlide("RoundedStack", shape, layer);
      const filters = this.readyFor(i, shape.height);
      const plan = planConvolution(shape, filters, 4, filters.rounded);
      spaceBytes = Math.max(spaceBytes, plan.spaceBytes);
      largest = Math.max(largest, pixelsOf(scores) * filters.outputs);
      shape = checkPool("RoundedStack", scores, layer.pool);
      return [dense(filters.prepared).address, dense(filters.terms).address, Number(layer.relu)].concat(
        layer.pool,
        plan.words,
      );
    });
    const route = {
      steps: new Uint32Array(words.flat()),
      spaceBytes,
      layerBytes: 64 * Math.ceil(largest / 16 + 1),
      output: shape,
    };
    this.routes.set(width, route);
    return route;
  }

  /** A layer's filters are readied again only for a height that wants another method. */
  private readyFor(index: number, height: number): Ready {
    const old: Ready | undefined = this.ready[index];
    if (old && chooseMethod(old).pointsY === chooseMethod({ ...old, height }).pointsY) return old;
    this.ready[index] = this.prepare(this.layers[index], height);
    for (const A of [old?.prepared, old?.terms]) this.engine.release(A);
    return this.ready[index];
  }

  private prepare(layer: FixedLayer, height: number): Ready {
    const { engine, backend } = this;
    const { W, scale, shift } = layer;
    checkChannels("RoundedStack", W.columns, { scale, shift });
    const filters = prepareFilters(engine, W, layer, height);
    const terms = engine.keep(engine.matrix([Array.from(scale), Array.from(shift)]));
    const { pointsX, depth } = chooseMethod(filters);
    if (pointsX === 1 || depth < LEAST_DEPTH || depth % 8 !== 0) {
      return { ...filters, prepared: engine.keep(filters.prepared), rounded: false, terms };
    }
    const U = dense(filters.prepared);
    const panels = U.size / (8 * depth);
    const rounded = backend.empty(panels, 8 * (depth / 2 + 1));
    backend.machine.with(KERNELS).kernels.roundFilters(0, panels, depth, U.address, rounded.address);
    engine.release(U);
    return { ...filters, prepared: engine.keep(engine.own(rounded)), rounded: true, terms };
  }
}
