import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { Random, Tensor, toTfTensor, withEngine, withSimd } from "../src/index.js";
import { Machine } from "../src/kernels.js";
import { randomMatrix } from "./reference.js";

const random = new Random(1);
const [X, W] = [randomMatrix(random, 3000, 60, 0.3), randomMatrix(random, 60, 10)];

function step(e) {
  const [sparse, dense, w] = [e.examples(X), e.matrix(X), e.matrix(W)];
  const Z = e.add(e.matmul(sparse, w), e.matmul(dense, w));
  const { loss, gradient } = e.crossEntropy("softmax", Z, e.softmax(e.activate("tanh", Z)));
  const products = [sparse, dense].map((A) => e.matmul(A, gradient, { transposeA: true }));
  return [loss, e.dot(Z, Z), e.read(e.stackRows([...products, e.columnSums(Z)])).data];
}

test.each(["float64", "float32"])("the thread count never changes a %s result", async (dtype) => {
  const alone = withSimd({ dtype, threads: 1 }, step);
  for (let run = 0; run < 20; run++) {
    expect(withSimd({ dtype }, step)).toEqual(alone);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
});

test.each(["simd", "tfjs"])("a job on %s leaves nothing behind, even if it throws", async (engine) => {
  const mine = await toTfTensor([[1, 2]]);
  const { heap } = Machine.for("float64");
  withSimd({}, step);
  const before = [heap.bytesInUse, tf.memory().numTensors];
  const failing = withEngine({ engine }, (e) => {
    e.keep(e.matrix(mine));
    step(e);
    throw new Error("stop");
  });
  await expect(failing).rejects.toThrow("stop");
  expect([heap.bytesInUse, tf.memory().numTensors]).toEqual(before);
  expect(mine.arraySync()).toEqual([[1, 2]]);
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
