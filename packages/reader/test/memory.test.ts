import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Machine } from "@tenfold/tensor-core/kernels";
import { expect, it } from "vitest";
import { createReader } from "../src/index.js";
import { Sheet } from "./sheet.js";

const image = new Sheet(120, 140).write("7", 35, 30, 80);
const held = () => Machine.for("float32").heap.bytesInUse;

it("lets one reader go on when another is disposed of, and frees the network after the last", async () => {
  const before = held();
  const [first, second] = await Promise.all([createReader(), createReader()]);
  first.dispose();
  first.dispose();
  await expect(first.read(image)).rejects.toThrow("disposed of");
  expect(await second.read(image)).toMatchObject([{ text: "7" }]);
  second.dispose();
  expect(held()).toBe(before);
});

it("holds no more for twenty dropped readers than for one, and nothing once they are collected", async () => {
  const before = held();
  const useOnce = async () => void (await (await createReader()).read(image));
  await useOnce();
  const forOne = held();
  for (let i = 0; i < 20; i++) await useOnce();
  expect(held()).toBeLessThanOrEqual(forOne);
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  await expect.poll(() => (collect(), held()), { timeout: 10_000 }).toBe(before);
});
