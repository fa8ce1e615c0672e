import h5wasm from "h5wasm";
import { expect, it } from "vitest";
import { readMat } from "../src/index.js";
import { contents } from "./helpers.js";

const { FS } = await h5wasm.ready;

/** An HDF5 file laid out as MATLAB's, behind MATLAB's 512-byte header. */
function v73(fill) {
  const file = new h5wasm.File("/made.h5", "w");
  const add = (group, name, className, data, shape) => {
    const node = group.create_dataset({ name, data, shape });
    node.create_attribute("MATLAB_class", className);
    return node;
  };
  fill(file, add);
  file.close();
  const header = Buffer.alloc(512);
  header.write(`${"MATLAB 7.3 MAT-file".padEnd(124)}\x00\x02IM`);
  return Buffer.concat([header, FS.readFile("/made.h5")]);
}

const SAMPLE = v73((file, add) => {
  add(file, "X", "double", Float64Array.of(1, 4, 2, 5, 3, 6), [3, 2]);
  add(file, "when", "datetime", Uint32Array.of(1), [1, 1]).create_attribute("MATLAB_object_decode", 3);
  const hidden = file.create_group("#refs#");
  const words = ["no", "sí"].map((word) =>
    add(
      hidden,
      word,
      "char",
      Uint16Array.from(word, (letter) => letter.charCodeAt(0)),
      [2, 1],
    ),
  );
  add(
    file,
    "y",
    "cell",
    words.map((node) => node.create_reference()),
    [1, 2],
  );
});

it("reads matrices and cells of text, and refuses an object by name", async () => {
  expect(contents(await readMat(SAMPLE))).toEqual({
    X: [
      [1, 2, 3],
      [4, 5, 6],
    ],
    y: ["no", "sí"],
    when: expect.stringMatching(/object of class datetime/),
  });
});

it("reads a large matrix in slabs", async () => {
  const [rows, columns] = [70_001, 19];
  const data = new Uint8Array(rows * columns).map((_, i) => i % 251);
  const { tensor } = (await readMat(v73((file, add) => add(file, "X", "uint8", data, [columns, rows]))))
    .variables[0];
  expect(tensor.shape).toEqual([rows, columns]);
  expect(Buffer.from(tensor.transpose().data).equals(data)).toBe(true);
});

it("says that a file is truncated, and reads the next one", async () => {
  await expect(readMat(SAMPLE.subarray(0, 1500))).rejects.toThrow(/truncated/);
  expect((await readMat(SAMPLE)).variables).toHaveLength(1);
});

it("ends on a group that contains itself", async () => {
  const bytes = v73((file) => {
    file.create_group("loop");
    file.create_hard_link("/loop", "/loop/again");
  });
  expect((await readMat(bytes)).refused[0].reason).toMatch(/nested more than/);
});
