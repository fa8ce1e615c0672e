import { expect, test } from "vitest";
import { withCourseSettings } from "../src/learn/settings.js";
import { loadDigits } from "../src/learn/worker/data.js";
import { report } from "../src/learn/worker/report.js";
import { train } from "../src/learn/worker/train.js";

const SMALL = { ...withCourseSettings("ova", "simd"), examples: 250, iterations: 3 };

test("no unseen digit is among the training digits", async () => {
  const { training, unseen } = await loadDigits();
  const prints = ({ X }) =>
    Array.from({ length: X.rows }, (_, i) => X.row(i).reduce((sum, x, j) => sum + x * j));
  const seen = new Set(prints(training));
  expect(seen.size).toBe(5000);
  expect(prints(unseen).filter((print) => seen.has(print))).toEqual([]);
});

test("a report speaks of digits, never of the label 10, and its parts agree", async () => {
  const { fit } = await train(SMALL, new AbortController().signal, () => {});
  const { confusion, written, predicted, probabilities, rows } = (await report(fit.model, 250)).training;
  expect(confusion.map((row) => row.reduce((a, b) => a + b))).toEqual(Array(10).fill(25));
  written.forEach((digit, i) => {
    const own = [...probabilities.subarray(10 * i, 10 * i + 10)];
    expect([digit, predicted[i]]).toEqual([Math.floor(rows[i] / 500), own.indexOf(Math.max(...own))]);
    confusion[digit][predicted[i]]--;
  });
  expect(confusion.flat()).toEqual(Array(100).fill(0));
});

test.each(["ova", "network"])("rewinding %s gives the model of a shorter run", async (model) => {
  const run = (iterations) => train({ ...SMALL, model, iterations }, new AbortController().signal, () => {});
  expect((await run(3)).history.get(2).layers).toEqual((await run(2)).fit.model.layers);
});
