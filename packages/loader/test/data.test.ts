import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { evaluate, saveModel } from "@tenfold/classifier";
import { hasTestData, scratch, testData } from "@tenfold/config/testing";
import { UnclearLabelError } from "@tenfold/datafiles";
import { COURSE_IMAGE, courseDigits } from "@tenfold/datasets-digits";
import { fitLogistic } from "@tenfold/logreg";
import { matFiles, writeMat } from "@tenfold/matfile";
import { Tensor } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import { inspectData, readData, readModel } from "../src/index.js";
import { openData } from "../src/node.js";

const file = scratch();
const formats = [matFiles];
const mat = (name, variables) => file(name, writeMat(variables));
const targetOf = ({ X, input }) => ({ input: JSON.parse(JSON.stringify(input)), inputs: X.columns });
const loadData = (path, options) => openData(path, { formats, ...options });
const loadDataFor = (model, path, options) => loadData(path, { model, ...options });

function idx(shape, bytes) {
  const header = Buffer.from(Uint32Array.of(0x800 + shape.length, ...shape).buffer).swap32();
  return Buffer.concat([header, Uint8Array.from(bytes)]);
}

const X = [
  [1.5, 2],
  [3, 4],
  [5, 6],
  [7, 8],
];
const y = [1, 2, 1, 2];
const transposed = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));

describe("variables", () => {
  it.each([
    ["named X and y", { mean: [4, 5], y, X, fold: [1, 1, 2, 2] }],
    ["with any names", { A: X, b: y }],
    ["with an example in each column", { data: transposed(X), label: [y] }],
    ["of the training part", { Xtest: [[0, 0]], ytest: [1], Xtrain: X, ytrain: y }],
    ["beside a validation part of the same size", { Xval: X.toReversed(), yval: y.toReversed(), X, y }],
    ["as one matrix", { table: X.map((row, i) => [...row, y[i]]) }],
  ])("are found %s", async (_, variables) => {
    const data = await loadData(mat("data.mat", variables));
    expect([data.X.toArray(), data.y]).toEqual([X, y]);
    expect(data.notes.join()).toMatch(/label/);
  });

  it("may give labels as text or one-hot", async () => {
    expect((await loadData(mat("a.mat", { meas: X, species: ["a", "b", "a", "b"] }))).y).toEqual([
      "a",
      "b",
      "a",
      "b",
    ]);
    expect((await loadData(mat("a.mat", { X, Y: y.map((k) => [2 - k, k - 1]) }))).y).toEqual([0, 1, 0, 1]);
  });

  it("of the test part go to a model", async () => {
    const path = mat("parts.mat", {
      x_train: X,
      y_train: y,
      x_test: [
        [0, 1],
        [2, 3],
      ],
      y_test: [2, 1],
    });
    expect((await loadDataFor({ inputs: 2 }, path)).y).toEqual([2, 1]);
    expect((await loadDataFor({ inputs: 2 }, path, { label: "y_train" })).X.toArray()).toEqual(X);
  });

  it("need no labels for a prediction", async () => {
    for (const rows of [X, [X[0]]]) {
      const data = await loadDataFor({ inputs: 2 }, mat("new.mat", { X: rows }), { optionalLabel: true });
      expect([data.X.toArray(), data.y]).toEqual([rows, []]);
    }
  });

  it("ask for the label where two could be it", async () => {
    const path = mat("two.mat", { X, a: y, b: [5, 5, 6, 6] });
    await expect(loadData(path)).rejects.toThrow(/a or b could be/);
    await expect(loadData(path)).rejects.toBeInstanceOf(UnclearLabelError);
    expect((await loadData(path, { label: "b" })).y).toEqual([5, 5, 6, 6]);
  });

  it.each([
    [{ X, y: [1, 2, 1] }, /X is 4×2, but y has 3 labels/],
    [{ X, y: [0.1, 0.2, 0.3, 0.4] }, /y holds measurements/],
    [
      {
        X: [
          [1, 2],
          [NaN, 4],
          [5, 6],
        ],
        y: [1, 2, 1],
      },
      /bad.mat: X is not finite: NaN in row 2, column 1/,
    ],
  ])("are refused when they do not fit", (variables, message) =>
    expect(loadData(mat("bad.mat", variables))).rejects.toThrow(message),
  );
});

describe("files", () => {
  it("finds an IDX file's labels, gzipped or not, and scales its bytes", async () => {
    const images = file("a-images-idx3-ubyte", idx([2, 1, 2], [0, 51, 255, 102]));
    await expect(loadData(images)).rejects.toThrow(/no file of labels lies beside it/);
    expect((await loadData(images, { label: file("other", idx([2], [5, 6])) })).y).toEqual([5, 6]);
    file("a-labels-idx1-ubyte.gz", gzipSync(idx([2], [7, 3])));
    const data = await loadData(images);
    expect(data.y).toEqual([7, 3]);
    expect(data.X).toBeNear([0, 0.2, 1, 0.4], 1e-7);
    file("a-labels-idx1-ubyte", idx([3], [1, 2, 3]));
    await expect(loadData(images)).rejects.toThrow(/has 3 labels/);
  });

  it("names a file that is missing, a folder or a web page", async () => {
    await expect(loadData(file("gone.csv"))).rejects.toThrow(/gone.csv: there is no such file/);
    await expect(loadData(file("."))).rejects.toThrow(/it is a folder/);
    await expect(loadData(file("x.gz", "<!doctype html><p>404"))).rejects.toThrow(/HTML page/);
  });

  it("gives a table to a model that was trained on arrays, with or without its label", async () => {
    const labelled = await loadDataFor({ inputs: 2 }, file("t.csv", "label,a,b\n1,1.5,2\n"));
    expect([labelled.X.toArray(), labelled.y]).toEqual([[X[0]], [1]]);
    expect((await loadDataFor({ inputs: 2 }, file("t.csv", "1.5,2\n"))).y).toEqual([]);
  });

  it.skipIf(!hasTestData).each([
    ["ex2data1.txt", [100, 2]],
    ["spamTest.mat", [1000, 1899]],
  ])("takes the course's %s as it is", async (name, shape) => {
    const data = await loadData(testData("course", name));
    expect([data.X.shape, new Set(data.y), data.input.image]).toEqual([shape, new Set([0, 1]), undefined]);
  });
});

describe("pictures", async () => {
  const course = await courseDigits();
  const picked = Array.from({ length: 100 }, (_, i) => 50 * i);
  const labels = picked.map((i) => course.y[i]);
  const byColumns = course.X.selectRows(picked)
    .toArray()
    .map((row) => row.map((value) => Math.round(255 * Math.min(1, Math.max(0, value))) / 255));
  const byRows = byColumns.map((row) => [...new Tensor(Float64Array.from(row), [20, 20]).transpose().data]);
  const bytes = byRows.map((row) => row.map((value) => Math.round(255 * value)));
  const csv = (name, rows) => file(name, rows.map((row, i) => [labels[i], ...row]).join("\n"));

  file("labels-idx1-ubyte", idx([100], labels));
  const FILES = {
    "columns in a .mat": [mat("columns.mat", { X: byColumns, y: labels }), byColumns, "columns"],
    "rows in a .mat": [mat("rows.mat", { X: byRows, y: labels }), byRows, "rows"],
    "bytes in a CSV": [csv("bytes.csv", bytes), bytes, "rows"],
    IDX: [file("images-idx3-ubyte", idx([100, 20, 20], bytes.flat())), byRows, "rows"],
  };

  it.each(Object.keys(FILES))("reach a model trained on %s in its order and scale", async (kind) => {
    const [path, wanted, order] = FILES[kind];
    const trained = await loadData(path);
    expect(trained.input.image).toMatchObject({ width: 20, height: 20, order });
    for (const [other] of Object.values(FILES))
      expect((await loadDataFor(targetOf(trained), other)).X).toBeNear(wanted, 1e-6);
  });

  it("reach the course's weights by columns, or are refused if too few to tell", async () => {
    const target = { input: { image: COURSE_IMAGE }, inputs: 400 };
    for (const [path] of Object.values(FILES))
      expect((await loadDataFor(target, path)).X).toBeNear(byColumns, 1e-6);
    await expect(
      loadDataFor(target, mat("few.mat", { X: byRows.slice(10, 20), y: labels.slice(10, 20) })),
    ).rejects.toThrow(/stored by rows, but the model/);
  });

  it("are refused at another size or on an unknown scale", async () => {
    const target = { input: { image: COURSE_IMAGE }, inputs: 400 };
    const mnist = file("large.idx", idx([1, 28, 28], Array(784).fill(0)));
    await expect(loadDataFor(target, mnist, { optionalLabel: true })).rejects.toThrow(
      /28×28 pixels, stored by rows.*20×20 pixels, stored by columns/,
    );
    const scaled = mat("16.mat", { X: byColumns.map((row) => row.map((value) => 16 * value)), y: labels });
    await expect(loadDataFor(target, scaled)).rejects.toThrow(
      /run from 0 to 16, but the model was trained on 0 to 1/,
    );
  });

  it("give a saved model its accuracy, from a file or from arrays", async () => {
    const { X, y, input } = await readData(course);
    const fit = await fitLogistic(X, y);
    const model = await readModel(saveModel(fit.model.with({ input })));
    const { accuracy } = await evaluate(model, byColumns, labels);
    expect(accuracy).toBeGreaterThan(0.9);
    for (const source of [
      readFileSync(FILES["bytes in a CSV"][0]),
      { X: bytes, y: labels.map((label) => label % 10) },
    ]) {
      const data = await readData(source, { model });
      expect((await evaluate(model, data.X, data.y)).accuracy).toBe(accuracy);
      expect(data.notes.join()).toMatch(/transposed.*divided by 255/);
    }
    expect((await readData({ X: bytes }, { model: fit.model })).notes.join()).toContain("does not record");
  });

  it("are not seen in a table that only has a square number of columns", async () => {
    const noise = picked.map((_, i) => Array.from({ length: 64 }, (_, j) => Math.sin((i * 64 + j) ** 2)));
    expect((await loadData(mat("noise.mat", { X: noise, y: labels }))).input.image).toBeUndefined();
  });
});

describe("options mean the same for every format", () => {
  const SOURCES = {
    text: "a,b,y\n1.5,2,1\n3,4,2\n5,6,1\n7,8,2",
    "one matrix": writeMat({ table: X.map((row, i) => [...row, y[i]]) }),
    variables: writeMat({ X, y }),
    arrays: { X, y },
  };

  it.each(Object.entries(SOURCES))("%s", async (_, source) => {
    const read = (options) => readData(source, { formats, ...options });
    for (const options of [{}, { optionalLabel: true }, { model: { inputs: 2 } }]) {
      const data = await read(options);
      expect([data.X.toArray(), data.y]).toEqual([X, y]);
    }
    expect((await read({ label: false })).y).toEqual([]);
    const model = { inputs: 2, classes: [5, 6] };
    await expect(read({ model, name: "mine" })).rejects.toThrow(
      "mine: it has the labels 1, 2, but the model knows only 5, 6",
    );
    expect((await read({ model, optionalLabel: true })).y).toEqual([]);
    // It is obeyed or refused, never passed over.
    const ignoring = await read({ ignore: [1] }).then(
      (data) => data.X.columns,
      (error) => error.message,
    );
    expect(String(ignoring)).toMatch(/^1$|only a table has columns to ignore/);
  });

  it("takes a file of labels as bytes", async () => {
    const label = idx([2], [5, 6]);
    expect((await readData(idx([2, 1, 2], [0, 51, 255, 102]), { label })).y).toEqual([5, 6]);
    await expect(readData(SOURCES.text, { label })).rejects.toThrow("cannot be a file");
  });

  it("asks for matfile where it is needed, even for Octave's text", async () => {
    const text = "# Created by Octave 7\n# name: X\n# type: matrix\n# rows: 2\n# columns: 2\n 1 0\n 2 1\n";
    for (const source of [SOURCES.variables, text])
      await expect(readData(source)).rejects.toThrow("formats: [matFiles]");
  });

  it("inspects with the label that it is given", async () => {
    const bytes = writeMat({ X, a: y, b: [5, 5, 5, 6] });
    expect((await inspectData(bytes, { formats })).variables.map(({ name }) => name)).toEqual([
      "X",
      "a",
      "b",
    ]);
    expect((await inspectData(bytes, { formats, label: "b" })).classes).toEqual([
      { label: 5, count: 3 },
      { label: 6, count: 1 },
    ]);
  });
});

it("matches a 0 in one file with a 10 in the other, and refuses labels that are all strange", async () => {
  const aligned = async (y, first) => {
    const model = {
      inputs: 400,
      input: { image: COURSE_IMAGE },
      classes: Array.from({ length: 10 }, (_, i) => first + i),
    };
    return (await readData({ X: Tensor.zeros([2, 400]), y, image: COURSE_IMAGE }, { model })).y;
  };
  expect(await aligned([0, 3], 1)).toEqual([10, 3]);
  expect(await aligned([10, 3], 0)).toEqual([0, 3]);
  await expect(aligned([15, 16], 1)).rejects.toThrow("the model knows only 1, 2");
});
