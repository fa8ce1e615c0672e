import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { hasTestData, testData } from "@tenfold/config/testing";
import fc from "fast-check";
import { zipSync } from "fflate";
import { afterEach, describe, expect, it, vi } from "vitest";
import { readIdx, readNumpy } from "../src/index.js";
import { inflate } from "../src/internal.js";

const IDX_TYPES = [
  [0x08, "Uint8", 1],
  [0x09, "Int8", 1],
  [0x0b, "Int16", 2],
  [0x0c, "Int32", 4],
  [0x0d, "Float32", 4],
  [0x0e, "Float64", 8],
];

function idx(shape, values, [code, type, width] = IDX_TYPES[0]) {
  const start = 4 + 4 * shape.length;
  const view = new DataView(new ArrayBuffer(start + values.length * width));
  view.setUint32(0, code * 256 + shape.length);
  shape.forEach((length, axis) => view.setUint32(4 + 4 * axis, length));
  values.forEach((value, i) => view[`set${type}`](start + i * width, value));
  return new Uint8Array(view.buffer);
}

function npy(shape, values, { bigEndian = false, fortran = false } = {}) {
  const header = `{'descr': '${bigEndian ? ">" : "<"}f8', 'fortran_order': ${fortran ? "True" : "False"}, 'shape': (${shape},), }\n`;
  const data = Buffer.from(Float64Array.from(values).buffer);
  const start = Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`, "latin1");
  return Buffer.concat([start, bigEndian ? data.swap64() : data]);
}

const arrays = (value) =>
  fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }).chain((shape) => {
    const length = shape.reduce((a, b) => a * b);
    return fc.tuple(fc.constant(shape), fc.array(value, { minLength: length, maxLength: length }));
  });

async function expectEveryPrefixRefused(read, bytes) {
  for (let length = 1; length < bytes.length; length++) {
    await expect(read(bytes.subarray(0, length), "cut")).rejects.toThrow(/^cut: .*truncated/);
  }
}

describe("readIdx", () => {
  const file = idx([2, 2, 2], [0, 1, 2, 3, 4, 5, 6, 255]);
  afterEach(() => vi.restoreAllMocks());

  it("reads every type, gzipped or not", () =>
    fc.assert(
      fc.asyncProperty(
        arrays(fc.nat(127)),
        fc.constantFrom(...IDX_TYPES),
        fc.boolean(),
        async ([shape, values], type, zip) => {
          const bytes = idx(shape, values, type);
          const tensor = await readIdx(zip ? gzipSync(bytes) : bytes);
          expect([tensor.shape, [...tensor.data], tensor.dtype]).toEqual([
            shape,
            values,
            type[1].toLowerCase(),
          ]);
        },
      ),
    ));

  it("says that a file is truncated, wherever it is cut", async () => {
    await expectEveryPrefixRefused(readIdx, file);
    await expectEveryPrefixRefused(readIdx, gzipSync(file));
  });

  it.each([
    ["<!DOCTYPE html><html><body>404</body></html>", /images.gz: it is an HTML page/],
    ["", /it is empty/],
    ["1,2,3\n", /not an IDX file/],
  ])("names what %j is", (text, message) =>
    expect(readIdx(Buffer.from(text), "images.gz")).rejects.toThrow(message),
  );

  it("refuses a header past the limit, and bytes past the header's count", async () => {
    await expect(readIdx(idx([2 ** 31, 28, 28], []))).rejects.toThrow(/would pass the limit of 268,435,456/);
    await expect(readIdx(idx([2], [1, 2, 3]))).rejects.toThrow(/1 more bytes/);
  });

  it("finds a flipped bit by gzip's checksum", async () => {
    const bytes = gzipSync(file, { level: 0 });
    bytes[bytes.length - 9] ^= 1;
    await expect(readIdx(bytes)).rejects.toThrow(/damaged/);
  });

  it("joins the members of a gzip file", async () => {
    const bytes = Buffer.concat([gzipSync(file.subarray(0, 20)), gzipSync(file.subarray(20))]);
    expect((await readIdx(bytes)).get(1, 1, 1)).toBe(255);
  });

  it("joins members, checks each, and stops at the limit in a browser too", async () => {
    vi.spyOn(process, "getBuiltinModule").mockReturnValue(undefined);
    const values = Array.from({ length: 200_000 }, (_, i) => i % 251);
    const whole = idx([values.length], values);
    const members = [[0, 65_536], [65_536, 65_536], [65_536]].map((part) =>
      gzipSync(whole.subarray(...part)),
    );
    const bytes = Buffer.concat(members);
    expect([...(await readIdx(bytes)).data]).toEqual(values);
    await expect(inflate(bytes, "gzip", 0, 100_000)).rejects.toThrow(/^it unpacks to more than the limit/);
    await expect(readIdx(bytes.subarray(0, -1), { name: "cut" })).rejects.toThrow(/^cut: .*truncated/);
    bytes[members[0].length - 8] ^= 1;
    await expect(readIdx(bytes)).rejects.toThrow(/damaged/);
  });

  it("unpacks as a browser does, without Node's zlib", async () => {
    vi.spyOn(process, "getBuiltinModule").mockReturnValue(undefined);
    expect((await readIdx(gzipSync(file))).get(1, 1, 1)).toBe(255);
    await expect(readIdx(gzipSync(file).subarray(0, 20))).rejects.toThrow(/truncated/);
  });
});

describe("readNumpy", () => {
  it("reads either byte order and either axis order", () =>
    fc.assert(
      fc.asyncProperty(
        arrays(fc.double()),
        fc.boolean(),
        fc.boolean(),
        async ([shape, values], bigEndian, fortran) => {
          const [{ name, tensor }] = (
            await readNumpy(npy(shape, values, { bigEndian, fortran }), "data/X.npy")
          ).variables;
          expect([name, tensor.shape, [...(fortran ? tensor.transpose() : tensor).data]]).toEqual([
            "X",
            shape,
            values,
          ]);
        },
      ),
    ));

  it("reads what NumPy saved, and refuses the rest by name", async () => {
    const { variables, texts, refused } = await readNumpy(
      readFileSync(new URL("fixtures/arrays.npz", import.meta.url)),
    );
    const cubes = variables.filter(({ tensor }) => tensor.shape.join() === "2,3,4");
    expect(cubes).toHaveLength(13);
    for (const { tensor } of cubes) expect([...tensor.data]).toEqual([...Array(24).keys()]);
    expect(variables.slice(13).map(({ name, dtype, tensor }) => [name, dtype, tensor.toArray()])).toEqual([
      ["halves", "float16", [-1.5, 65504, 2 ** -24, Infinity]],
      ["flags", "bool", [1, 0]],
      ["scalar", "float64", 7],
    ]);
    expect(texts).toEqual([{ name: "names", strings: ["a", "Größe", "😀"] }]);
    expect(refused.map(({ name, reason }) => `${name}: ${reason}`).join("\n")).toMatch(
      /inexact: .*9007199254740993.*\ncomplex: .*complex.*\npickled: .*pickled.*\nrecords: .*record/,
    );
  });

  it("says that a file is truncated, wherever it is cut", async () => {
    await expectEveryPrefixRefused(readNumpy, npy([2], [1, 2]));
    const archive = zipSync({ "X.npy": npy([2], [1, 2]) });
    for (const length of [4, 40, archive.length - 1]) {
      await expect(readNumpy(archive.subarray(0, length))).rejects.toThrow(/truncated/);
    }
  });

  it.each([0, 6])("finds a flipped bit by the archive's checksums, at level %i", async (level) => {
    const values = Array.from({ length: 100 }, (_, i) => Math.sin(i));
    const archive = zipSync({
      "notes.txt": new Uint8Array(3),
      "X.npy": [npy([100], values), { level, comment: "é" }],
      "y.npy": npy([1], [1]),
    });
    expect([...(await readNumpy(archive)).variables[0].tensor.data]).toEqual(values);
    archive[500] ^= 1;
    await expect(readNumpy(archive)).rejects.toThrow("X.npy fails its checksum");
  });

  it.skipIf(!hasTestData)("refuses flip.npz", () =>
    expect(readNumpy(readFileSync(testData("faults/flip.npz")))).rejects.toThrow("fails its checksum"),
  );

  it("refuses a shape or an unpacked size past the limit", async () => {
    await expect(readNumpy(npy([1e6, 1e6], []))).rejects.toThrow(/limit/);
    const archive = Buffer.from(zipSync({ "X.npy": [new Uint8Array(3e6), { level: 0 }] }));
    archive.writeUInt32LE(3e9, archive.indexOf("PK\x01\x02") + 24);
    await expect(readNumpy(archive)).rejects.toThrow(/limit of 2 GiB/);
  });

  it("tells a spreadsheet from an archive of arrays", () =>
    expect(readNumpy(zipSync({ "xl/workbook.xml": new Uint8Array(1) }))).rejects.toThrow(
      /it is a spreadsheet/,
    ));
});
