import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../workspaces.js";
import { projectWith } from "./project.js";
import { run } from "./run.js";

/** Type-checks a script, and gives the files that the compiler read. An error throws. */
function check(project, code, ...options) {
  writeFileSync(join(project, "script.mts"), code);
  const strict = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--listFiles"];
  return run(project, join(ROOT, "node_modules/.bin/tsc"), ...strict, ...options, "script.mts");
}

test("a fit has no type errors without skipLibCheck, and reads none of TensorFlow.js's types", async () => {
  const files = await check(
    await projectWith("packages/logreg"),
    `import { fitLogistic } from "@tenfold/logreg";
    console.log((await fitLogistic([[0], [1]], [0, 1])).model.predict([[1]]));`,
  );
  expect(files).toMatch("@tenfold/tensor-core/dist/index.d.ts");
  expect(files).not.toMatch("@tensorflow");
});

test("Tensor's types need no casts, and nor do toTfTensor's", async () => {
  const project = await projectWith("packages/nn");
  const files = await check(
    project,
    `import { checkGradient } from "@tenfold/gradcheck";
    import "@tenfold/nn";
    import { lbfgs } from "@tenfold/optim-fmincg";
    import { Tensor, toTensor, toTfTensor } from "@tenfold/tensor-core";
    const X = toTensor([[1, 2], [3, 4]]);
    const f = (w: Tensor) => ({ cost: w.pow(2).sum(), gradient: w.mul(2) });
    checkGradient((w) => f(X.T.matmul(w)), X);
    const { x } = await lbfgs(f, Tensor.zeros([2]));
    const [rows, flat, deep]: [number[][], number[], number[][][]] = [X.toArray(), x.toArray(), X.reshape([1, 2, 2]).toArray()];
    const total: number = X.toArray()[0][1] + x.toArray()[0] + X.max() + X.sum(0).get(0);
    X.toArray().map((row) => row.map((value) => value.toFixed(1)));
    (await toTfTensor(X)).dispose();
    // @ts-expect-error A sum along an axis is a tensor.
    const wrong: number = X.sum(0);`,
  );
  expect(files).not.toMatch("@tensorflow");

  await check(
    project,
    `import * as tf from "@tensorflow/tfjs-core";
    import { toTfTensor } from "@tenfold/tensor-core";
    import { toTfTensor as typed } from "@tenfold/tensor-core/tfjs";
    const A: tf.Tensor = await toTfTensor([[1]]);
    const B = await typed([[1]]);
    tf.matMul(B, await toTfTensor(A));
    // @ts-expect-error It is not typed as any.
    B.missing();`,
    "--skipLibCheck",
  );
});

test("a table's rows type its options, its input and its labels", async () => {
  await check(
    await projectWith("packages/tabular"),
    `import { loadTableModel, trainTable } from "@tenfold/tabular";
    interface Customer { id: bigint; spend: number; since: Date; churned: boolean | null }
    declare const rows: Customer[];
    const { model } = await trainTable(rows, { label: "churned", ignore: ["id"], lambda: "cv" });
    const one: boolean = model.predict({ spend: null, since: new Date() });
    const all: boolean[] = loadTableModel<Customer, "churned">(model.save()).predict(rows);
    const probabilities: number[] = model.probabilities(rows[0]);
    loadTableModel(model.save()).predict(rows[0]);
    // @ts-expect-error The rows have no such key.
    trainTable(rows, { label: "churn" });
    // @ts-expect-error Spend is a number.
    model.predict({ spend: true });`,
  );
});
