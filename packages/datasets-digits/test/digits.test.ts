import { courseDigits, digitOf, labelOf, toCourseForm, unseenDigits } from "@tenfold/datasets-digits";
import { loadMnist } from "@tenfold/datasets-digits/node";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";

describe("courseDigits", () => {
  it("has the sums and extremes of the course's X", async () => {
    const { X } = await courseDigits();
    expect(X.shape).toEqual([5000, 400]);
    expect(X.data.reduce((sum, x) => sum + x)).toBeNear(262678.26015968, 1e-12);
    expect(X.data.reduce((sum, x) => sum + x * x, 0)).toBeNear(208610.83198449, 1e-12);
    expect(X.data.reduce((min, x) => Math.min(min, x))).toBeNear(-0.13196323, 1e-8);
    expect(X.data.reduce((max, x) => Math.max(max, x))).toBeNear(1.1276883, 1e-8);
  });

  it("has 500 of each digit, with the zeros first and labelled 10", async () => {
    const { y } = await courseDigits();
    expect([...y]).toEqual([10, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((label) => Array(500).fill(label)));
  });
});

it("toCourseForm unrolls by columns", () => {
  const topRow = Array.from({ length: 784 }, (_, i) => (i < 56 ? 1 : 0));
  const { data } = toCourseForm([topRow]);
  expect([data[0], data[20], data[380]]).toBeNear([data[0], data[0], data[0]], 1e-15);
  expect(data[0]).toBeGreaterThan(0.9);
  expect(data[19]).toBe(0);
  expect(() => toCourseForm([[1, 2]])).toThrow("28×28");
});

it("maps label 10 to digit 0 and back", () => {
  expect([digitOf(10), digitOf(7), labelOf(0), labelOf(7)]).toEqual([0, 7, 10, 7]);
  expect(() => digitOf(0)).toThrow("from 1 to 10");
  expect(() => labelOf(10)).toThrow("from 0 to 9");
});

describe("loadMnist", () => {
  it("reads the test set, which the unseen digits come from", async () => {
    const { X, y } = await loadMnist("test");
    expect(X.shape).toEqual([10000, 784]);
    expect([...y.subarray(0, 5)]).toEqual([7, 2, 1, 0, 4]);
    const unseen = await unseenDigits();
    expect([unseen.X.rows, unseen.y[0], unseen.y[700]]).toEqual([1000, 10, 7]);
    expect(unseen.X.selectRows([700, 0])).toBeNear(toCourseForm(X.selectRows([0, 3])), 1e-7);
  });

  it("reads a folder, gzipped or not, and names what it lacks", async () => {
    const folder = mkdtempSync(join(tmpdir(), "tenfold-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const header = [0, 0, 8, 3, 0, 0, 0, 1, 0, 0, 0, 28, 0, 0, 0, 28];
    writeFileSync(
      join(folder, "train-images-idx3-ubyte.gz"),
      gzipSync(Buffer.of(...header, ...Array(784).fill(255))),
    );
    await expect(loadMnist("train", folder)).rejects.toThrow("has no train-labels-idx1-ubyte");
    writeFileSync(join(folder, "train-labels.idx1-ubyte"), Buffer.of(0, 0, 8, 1, 0, 0, 0, 1, 4));
    const { X, y } = await loadMnist("train", folder);
    expect([X.get(0, 783), ...y]).toEqual([1, 4]);
  });
});
