import { ENGINES } from "@tenfold/config/testing";
import { assertGradient } from "@tenfold/gradcheck";
import { Random, withEngine, withSimd } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import { onThreads } from "../../tensor-core/test/on-threads.js";
import { ConvNetwork, ConvPredictor, ctcLoss, ctcObjective, foldedSizes } from "../src/conv/index.js";

const architecture = {
  channels: 1,
  layers: [
    { filters: 4, kernel: [3, 3], stride: [2, 1] },
    { filters: 8, kernel: [3, 3], pool: [2, 2] },
    { filters: 8, kernel: [2, 3], padding: [0, 1] },
    { filters: 3, kernel: [1, 1], norm: false, relu: false },
  ],
};

/** Noisy strips of 8×16 pixels with two marks each: symbol 1 is high, and symbol 2 is low. */
function strips(seed, count) {
  const random = new Random(seed);
  const data = Float32Array.from({ length: count * 128 }, () => random.normal(0, 0.1));
  const labels = Array.from({ length: count }, (_, n) =>
    [1, 9].map((left) => {
      const symbol = 1 + random.integer(2);
      const corner = n * 128 + (symbol - 1) * 64 + left + random.integer(4);
      for (let y = 0; y < 4; y++) data.fill(1, corner + 16 * y, corner + 16 * y + 2);
      return symbol;
    }),
  );
  return { batch: { data, count, height: 8, width: 16 }, labels, objective: ctcObjective(labels) };
}

function train(network, from, to, count = 8) {
  for (let step = from; step < to; step++) {
    const { batch, objective } = strips(step, count);
    network.train(batch, objective, { rate: 0.02, weightDecay: 0.01, clip: 5 });
  }
  return network;
}

const near = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const reference = withSimd({}, (engine) => train(new ConvNetwork(engine, architecture), 0, 2, 2).state());

describe.each(ENGINES)("a convolutional network on $engine $dtype", (options) => {
  it("trains as it does in float64", () =>
    withEngine(options, (engine) => {
      const state = train(new ConvNetwork(engine, architecture), 0, 2, 2).state();
      for (const part of ["mean", "statistics"])
        expect(near(state[part], reference[part])).toBeLessThan(1e-4);
    }));

  it("predicts, with its normalisation folded away, what it computed in training", () =>
    withEngine(options, (engine) => {
      const { batch, labels, objective } = strips(0, 3);
      const network = new ConvNetwork(engine, architecture, { state: { ...reference, steps: 0 } });
      const { losses } = network.train(batch, objective, { rate: 0 });
      const scores = new ConvPredictor(engine, architecture, network.folded()).scores(batch);
      expect(scores.shape).toEqual([24, 3]);
      expect(near(ctcLoss(scores, labels).losses, losses)).toBeLessThan(1e-4);
    }));
});

describe("ConvNetwork", () => {
  const onSimd = (job) => () => withSimd({ dtype: "float32" }, job);

  it("passes gradcheck as a whole", () =>
    withSimd({}, (engine) => {
      const { batch, objective } = strips(1, 2);
      const f = (parameters) => {
        const network = new ConvNetwork(engine, architecture, { state: { ...reference, parameters } });
        const { losses, gradient } = network.gradient(batch, objective);
        network.dispose();
        return { cost: losses[0] + losses[1], gradient };
      };
      assertGradient(f, reference.parameters, { directions: 40 });
    }));

  it(
    "learns to read strips that it has not seen",
    onSimd((engine) => {
      const folded = train(new ConvNetwork(engine, architecture), 0, 150).folded();
      expect(folded.length).toBe(
        foldedSizes(architecture).reduce((sum, { filters, bias }) => sum + filters + bias, 0),
      );
      const { batch, labels } = strips(1000, 30);
      const { losses } = ctcLoss(new ConvPredictor(engine, architecture, folded).scores(batch), labels);
      expect(Math.max(...losses)).toBeLessThan(Math.LN2);
    }),
  );

  it("resumes exactly, on any number of threads", async () => {
    const run = (threads, from, to, state?) =>
      withSimd({ dtype: "float32", threads }, (engine) =>
        train(new ConvNetwork(engine, architecture, { state }), from, to, 300).state(),
      );
    expect(await onThreads(() => run(2, 2, 4, run(2, 0, 2)))).toEqual(run(1, 0, 4));
  });

  it(
    "takes a first step of the rate's size, and decays only the filters",
    onSimd((engine) => {
      const { batch, objective } = strips(0, 2);
      const network = new ConvNetwork(engine, architecture);
      const before = network.state().parameters;
      const { gradient } = network.gradient(batch, objective);
      network.train(batch, objective, { rate: 0.1, weightDecay: 2 });
      const expected = before
        .slice(0, 44)
        .map((theta, i) => theta * (i < 36 ? 0.8 : 1) - 0.1 * Math.sign(gradient[i]));
      expect(near(expected, network.state().parameters)).toBeLessThan(1e-3);
    }),
  );

  it(
    "leaves out labels that cannot fit",
    onSimd((engine) => {
      const { batch } = strips(0, 2);
      const network = new ConvNetwork(engine, architecture);
      const long = Array(9).fill(1);
      const before = network.state();
      expect(network.train(batch, ctcObjective([long, long]), { rate: 0.1 }).loss).toBe(Infinity);
      expect(network.state()).toEqual(before);
      const { loss, losses } = network.train(batch, ctcObjective([long, [1]]), { rate: 0.1 });
      expect([...losses]).toEqual([Infinity, loss]);
    }),
  );

  it(
    "frees all that it takes",
    onSimd((engine) => {
      const { heap } = engine.backend.machine;
      const before = heap.bytesInUse;
      const network = train(new ConvNetwork(engine, architecture), 0, 2, 1);
      const predictor = new ConvPredictor(engine, architecture, network.folded());
      const { batch } = strips(0, 1);
      predictor.scores(batch);
      predictor.scores({ ...batch, height: 16, width: 8 });
      predictor.dispose();
      network.dispose();
      expect(heap.bytesInUse).toBe(before);
    }),
  );

  it(
    "names what is wrong with its input",
    onSimd((engine) => {
      const { batch, objective } = strips(0, 2);
      const network = new ConvNetwork(engine, architecture);
      const step = { rate: 0.1 };
      expect(() => network.train(batch, ctcObjective([[1]]), step)).toThrow("2 images came with 1 labels");
      expect(() => network.train({ ...batch, width: 15 }, objective, step)).toThrow(
        "do not fill the shape 2×8×15×1",
      );
      expect(() => network.train({ ...batch, height: 16, width: 8 }, objective, step)).toThrow(
        "1 pixel high",
      );
      expect(() => network.train({ ...batch, data: batch.data.with(3, NaN) }, objective, step)).toThrow(
        "not finite",
      );
      expect(() => network.train(batch, objective, {})).toThrow("needs rate ≥ 0");
      expect(() => new ConvPredictor(engine, architecture, new Float32Array(5))).toThrow(
        "values for this architecture",
      );
      expect(() => new ConvNetwork(engine, { channels: 1, layers: [{ filters: 2, kernel: 3 }] })).toThrow(
        "Layer 1",
      );
    }),
  );
});

it("predicts almost the same with rounded products, whatever the images' size and scale", () =>
  withSimd({ dtype: "float32" }, (engine) => {
    const wide = {
      channels: 2,
      layers: [
        { filters: 32, kernel: [3, 3], stride: [2, 1] },
        { filters: 44, kernel: [3, 3], pool: [2, 2] },
        { filters: 40, kernel: [2, 3], padding: [0, 1] },
        { filters: 8, kernel: [1, 5] },
        { filters: 3, kernel: [1, 1], norm: false, relu: false },
      ],
    };
    const folded = new ConvNetwork(engine, wide).folded();
    const [exact, rounded] = [false, true].map(
      (rounded) => new ConvPredictor(engine, wide, folded, { rounded }),
    );
    const random = new Random(1);
    for (const [count, height, width, scale] of [
      [1, 16, 24, 1],
      [3, 16, 18, 1e6],
      [1, 8, 8, 1e-6],
      [1, 16, 3000, 1],
      [2, 16, 24, 1],
    ]) {
      const data = Float32Array.from({ length: count * height * width * 2 }, () => scale * random.normal());
      const [expected, scores] = [exact, rounded].map((predictor) =>
        predictor.scores({ data, count, height, width }),
      );
      const error = near(scores.data, expected.data) / Math.max(...expected.data.map(Math.abs));
      expect(scores.shape).toEqual(expected.shape);
      expect(error).toBeGreaterThan(0);
      expect(error).toBeLessThan(2e-3);
    }
  }));
