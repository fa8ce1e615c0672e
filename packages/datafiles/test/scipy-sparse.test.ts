import { unzipSync, zipSync } from "fflate";
import { expect, it } from "vitest";
import { readNumpy } from "../src/index.js";
import { fixture } from "./cells.js";

const MATRIX = [
  [0, 1.5, 0, 0],
  [2, 0, 0, -3],
  [0, 0, 0, 0],
  [0, 4, 5, 0],
];

it.each(["csr", "csc", "coo", "dia", "bsr"])("reads SciPy's %s as one sparse matrix", async (kind) => {
  const { sparse, variables, texts } = await readNumpy(fixture(`${kind}.npz`));
  expect([sparse.matrix.toDense().toArray(), sparse.matrix.data.length]).toEqual([MATRIX, 5]);
  expect([...variables, ...texts]).toEqual([]);
});

it("reads a CSR matrix's arrays that were saved by hand, and keeps those beside them", async () => {
  const parts = unzipSync(fixture("csr.npz"), { filter: ({ name }) => name !== "format.npy" });
  const { sparse, variables } = await readNumpy(zipSync({ ...parts, "y.npy": parts["shape.npy"] }));
  expect([sparse.matrix.toDense().toArray(), variables.map(({ name }) => name)]).toEqual([MATRIX, ["y"]]);
});

it.each([
  ["csr", "indices", 99, /damaged .*index 99/],
  ["csc", "indices", 99, /damaged .*outside its 4×4/],
  ["csc", "indptr", 2 ** 30, /damaged .*indptr/],
  ["coo", "shape", 2 ** 8, /past the limit/],
])("refuses %s with a wrong number in %s", async (kind, name, value, message) => {
  const parts = unzipSync(fixture(`${kind}.npz`));
  const part = parts[`${name}.npy`];
  new DataView(part.buffer, part.byteOffset).setInt32(part.length - 4, value, true);
  await expect(readNumpy(zipSync(parts))).rejects.toThrow(message);
});
