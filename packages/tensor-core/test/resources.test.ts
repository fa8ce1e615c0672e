import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { Random, Tensor, toTfTensor, withEngine, withSimd, withVectors } from "../src/index.js";
import { Machine } from "../src/kernels.js";
import { onThreads } from "./on-threads.js";
import { adamOnProduct, adamState, crossEntropyAlong, gram } from "../src/index.js";
import { randomMatrix } from "./reference.js";

const random = new Random(1);
const [X, W] = [randomMatrix(random, 3000, 60, 0.3), randomMatrix(random, 60, 10)];

async function step(e) {
  const [sparse, dense, w] = [e.examples(X), e.matrix(X), e.matrix(W)];
  const Z = e.addScaled(e.matmul(sparse, w), 1, e.matmul(dense, w));
  const { loss, gradient } = e.crossEntropy("softmax", Z, e.activate("softmax", e.activate("tanh", Z)));
  const products = [sparse, dense].map((A) => e.matmul(A, gradient, { transposeA: true }));
  const state = adamState(e, W, sparse);
  const batch = e.selectRows(sparse, [...X.keys()], { ahead: true });
  adamOnProduct(e, state, batch, gradient, {
    rate: 1,
    beta1: 0,
    beta2: 0,
    epsilon: 1,
    gradientScale: 1,
    penalty: 0,
  });
  const into = { scores: e.zeros(3000, 10), gradient: e.zeros(3000, 10) };
  const along = crossEntropyAlong(e, "sigmoid", { Z, D: gradient, Y: gradient }, [1, 2], into).losses;
  const others = [state.parameters, await gram(e, sparse, e.argmax(Z))].map((A) => e.read(A).data);
  return [along, others, loss, e.dot(Z, Z), e.read(e.stackRows([...products, e.columnSums(Z)])).data];
}

test.each(["float64", "float32"])("the thread count never changes a %s result", async (dtype) => {
  const alone = await withEngine({ dtype, threads: 1 }, step);
  for (let run = 0; run < 20; run++)
    expect(await onThreads(() => withEngine({ dtype }, step))).toEqual(alone);
});

test.each(["simd", "tfjs"])("a job on %s leaves nothing behind, even if it throws", async (engine) => {
  const mine = await toTfTensor([[1, 2]]);
  const { heap } = Machine.for("float64");
  await withEngine({}, step);
  const before = [heap.bytesInUse, tf.memory().numTensors];
  const failing = withEngine({ engine }, async (e) => {
    e.keep(e.matrix(mine));
    await step(e);
    throw new Error("stop");
  });
  await expect(failing).rejects.toThrow("stop");
  expect([heap.bytesInUse, tf.memory().numTensors]).toEqual(before);
  expect(mine.arraySync()).toEqual([[1, 2]]);
});

test("a kernel that traps on any thread fails its call, and no later one", async () => {
  const expected = await onThreads(() => withEngine({}, step));
  const beyond = 2 ** 32 - 2 ** 24;
  for (let run = 0; run < 20; run++) {
    expect(() => Machine.for("float64").parallel("multiply", 6400, 64, beyond, beyond, beyond)).toThrow();
    expect(await withEngine({}, step)).toEqual(expected);
  }
});

test("vectors in the kernels' memory compute as plain ones do, and are freed", async () => {
  const { heap } = Machine.for("float64");
  const before = heap.bytesInUse;
  await withVectors(7, async (vectors) => {
    const [x, y, z] = [0, 1, 2].map(() => vectors.create(7));
    expect([...x]).toEqual(Array(7).fill(0));
    y.set([1, 2, 3, 4, 5, 6, 7]);
    vectors.combine(x, 2, y, 3, z.fill(1));
    expect([...x]).toEqual([5, 7, 9, 11, 13, 15, 17]);
    expect(vectors.addThenDot(x, -3, z, y)).toBe(280);
    expect(vectors.dot(x, z)).toBe(56);
  });
  expect(heap.bytesInUse).toBe(before);
});

test("tfjs runs on the native backend where one is expected", async () => {
  await withEngine({ engine: "tfjs" }, (e) => e.zeros(1, 1));
  expect(process.env.TENFOLD_EXPECT_TFJS_NODE ? ["tensorflow"] : ["cpu", "tensorflow"]).toContain(
    tf.getBackend(),
  );
});

test("auto takes tfjs only for large float32 products on the native backend", async () => {
  await withEngine({ engine: "tfjs" }, () => {});
  const chosen = (options) => withEngine(options, (e) => e.name);
  expect(await chosen({ dtype: "float32", productSide: 10 })).toBe("simd");
  expect(await chosen({ dtype: "float64", productSide: 4096 })).toBe("simd");
  expect(await chosen({ dtype: "float32", productSide: 4096 })).toBe(
    tf.getBackend() === "cpu" ? "simd" : "tfjs",
  );
});

test("wrong options and oversized jobs are refused", async () => {
  await expect(withEngine({ engine: "gpu" }, step)).rejects.toThrow('but is "gpu"');
  expect(() => withSimd({ threads: 0 }, step)).toThrow("thread count");
  expect(() => withSimd({}, (e) => e.zeros(100_000, 100_000))).toThrow("4 GiB");
});

test("simd multiplies empty matrices", () => {
  const product = withSimd({}, (e) =>
    e.read(e.matmul(e.matrix(Tensor.zeros([2, 0])), e.zeros(0, 2), { bias: e.matrix([1, 2]) })),
  );
  expect(product.toArray()).toEqual([
    [1, 2],
    [1, 2],
  ]);
});
