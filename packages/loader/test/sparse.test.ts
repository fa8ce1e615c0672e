import { readFileSync } from "node:fs";
import { saveModel } from "@tenfold/classifier";
import { scratch } from "@tenfold/config/testing";
import { UnclearLabelError } from "@tenfold/datafiles";
import { fitLogistic } from "@tenfold/logreg";
import { SparseMatrix } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import { inspectData, readData, readModel } from "../src/index.js";
import { openData } from "../src/node.js";

const file = scratch();
const fixture = (name) => readFileSync(new URL(`../../datafiles/test/fixtures/${name}`, import.meta.url));

async function read(source, options) {
  const { X, y } = await readData(source, options);
  expect(X).toBeInstanceOf(SparseMatrix);
  return [X.toDense().toArray().map(String), y];
}

/** A model of the file, as it is after saving. */
async function modelOf(source, options) {
  const { X, y, input } = await readData(source, options);
  return readModel(saveModel((await fitLogistic(X, y)).model.with({ input })));
}

describe("LIBSVM", () => {
  const TRAIN = "# made up\n+1 1:0.5 3:2 # first\n-1 qid:4 3:1e-3 2:-1\r\n1\n";

  it("is read as a sparse X and y", async () => {
    expect(await read(TRAIN)).toEqual([
      ["0.5,0,2", "0,-1,0.001", "0,0,0"],
      [1, -1, 1],
    ]);
    expect(await read("cat 0:1\ndog 1:2\n")).toEqual([
      ["1,0", "0,2"],
      ["cat", "dog"],
    ]);
    expect((await readData("1 5000000:1\n0 1:1\n")).X.shape).toEqual([2, 5_000_000]);
  });

  it("comes in its model's columns, whichever indices it has", async () => {
    const model = await modelOf(TRAIN);
    expect(await read("1 2:7\n", { model })).toEqual([["0,7,0"], [1]]);
    expect(await read("1:7\n", { model })).toEqual([["7,0,0"], []]);
    expect(await read("1 1:7 9:1\n", { model })).toEqual([["7,0,0"], [1]]);
    expect((await readData("1 1:7 9:1\n", { model })).notes).toEqual([expect.stringMatching("Left out 1")]);
    expect(await read("1 1:7\n", { model: await modelOf("1 0:1\n0 2:1\n") })).toEqual([["0,7,0"], [1]]);
    await expect(read("1 9:1\n", { model: { inputs: 3 } })).rejects.toThrow("the model takes 3");
  });

  it.each([
    ["1 2:x", 'line 4: "2:x" is not of the form index:number'],
    ["1 2:", '"2:" is not'],
    ["1 2:1 2:3", "line 4: the index 2 comes twice"],
    ["1,2 2:1", "several labels"],
    ["2:1", "it has no label"],
    ["1 99999999999:1", "past the limit"],
  ])("refuses %s", (line, message) => expect(read(`1 1:1\n0 1:2\n1 2:1\n${line}`)).rejects.toThrow(message));

  it("is not seen in a table of times", async () => {
    expect((await inspectData("1 12:30\n0 9:15\n1 12:30\n0 9:15\n", { label: 1 })).format).toBe("table");
  });
});

describe("sparse ARFF", () => {
  const declare = (...attributes) =>
    `@relation r\n${attributes.map((text) => `@attribute ${text}\n`).join("")}@data\n`;
  const [KIND, WORD, COLOUR] = ["kind {ham,spam}", "word numeric", "colour {red,green,blue}"];
  const TRAIN = `${declare(KIND, WORD, COLOUR)}{0 spam, 1 2.5}\n{2 blue}\n{}\n`;

  it("stays sparse, with a value that is left out as the first declared", async () => {
    expect(await read(TRAIN, { label: "kind" })).toEqual([
      ["2.5,0,0", "0,0,1", "0,0,0"],
      ["spam", "ham", "ham"],
    ]);
    expect((await read(TRAIN))[1]).toEqual(["red", "blue", "red"]);
    expect((await read(TRAIN.replace("kind", "@@class@@")))[1]).toEqual(["spam", "ham", "ham"]);
  });

  it("is matched to its model by name, with labels or without", async () => {
    const model = await modelOf(TRAIN, { label: 1 });
    const other = declare(COLOUR, WORD, KIND);
    expect(await read(`${other}{0 green,1 3,2 spam}`, { model })).toEqual([["3,1,0"], ["spam"]]);
    expect(await read(`${other}{1 3,2 ?}`, { model, optionalLabel: true })).toEqual([["3,0,0"], []]);
    expect(await read(`${declare(COLOUR, WORD)}{1 3}`, { model })).toEqual([["3,0,0"], []]);
    await expect(read(`${declare(KIND, WORD)}{}`, { model })).rejects.toThrow('lacks the attribute "colour"');
    await expect(read(`${declare(WORD, "colour {blue,red}")}{}`, { model })).rejects.toThrow(
      "as in training",
    );
  });

  it("is a table where columns are ignored", async () => {
    expect((await readData(TRAIN, { label: "kind", ignore: ["colour"] })).input.format).toBe("table");
  });
});

describe("SciPy's .npz", () => {
  const matrix = fixture("csr.npz");

  it("is shown as one matrix, and needs its labels named", async () => {
    expect((await inspectData(matrix)).variables).toMatchObject([{ name: "X", shape: [4, 4], sum: 9.5 }]);
    await expect(readData(matrix)).rejects.toThrow(UnclearLabelError);
  });

  it("takes them from a column, which its model remembers", async () => {
    const wanted = [
      ["1.5,0,0", "0,0,-3", "0,0,0", "4,5,0"],
      [0, 2, 0, 0],
    ];
    expect(await read(matrix, { label: "first" })).toEqual(wanted);
    expect(await read(matrix, { model: await modelOf(matrix, { label: 1 }) })).toEqual(wanted);
  });

  it("takes them from the file beside it", async () => {
    const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (4,), }\n";
    file(
      "y_train.npy",
      Buffer.from(`\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}\x01\0\0\x01`, "latin1"),
    );
    const { X, y } = await openData(file("X_train.npz", matrix));
    expect([X.shape, y]).toEqual([
      [4, 4],
      [1, 0, 0, 1],
    ]);
  });
});
