import { afterAll, describe, expect, it } from "vitest";
import { createReader } from "../src/index.js";
import { Sheet } from "./sheet.js";

const reader = await createReader({ threads: 1 });
afterAll(() => reader.dispose());

const digitsIn = async (image, shape) => (await reader.read(image, shape)).map((line) => line.digits);
const acceptedIn = async (image) => (await reader.read(image)).filter((line) => line.accepted);

describe.each(["2", "3", "7"])("the digit %s", (digit) => {
  const plain = () => new Sheet(120, 140).write(digit, 35, 30, 80);
  it.each([
    ["dark on light", plain],
    ["light on dark", () => plain().map((level) => 255 - level)],
    ["faint on grey", () => plain().map((level) => 100 + level / 8)],
    ["filling its image", () => new Sheet(22, 28).write(digit, 4, 2, 23, { pen: 3 })],
    ["small in a corner", () => new Sheet(2000, 1500).write(digit, 1980, 1478, 16)],
    ["thin on a large canvas", () => new Sheet(1400, 1200).write(digit, 400, 150, 900, { pen: 1 })],
    ["black in the alpha channel", () => plain().inAlpha(0)],
    ["white in the alpha channel", () => plain().inAlpha(255)],
  ])("is the same %s", async (_, draw) => {
    expect(await digitsIn(draw())).toEqual([digit]);
  });
});

describe("a page", () => {
  const LINES = ["40728", "365", "9012856"];
  const written = (sheet) => LINES.reduce((page, text, i) => page.write(text, 170, 108 + 80 * i, 42), sheet);
  const onDesk = (level, x, y) =>
    x > 90 + y / 20 && x < 560 && y > 50 && y < 390 - x / 25
      ? level
      : 90 + 25 * Math.sin(x / 2 + Math.sin(y / 40));
  it.each([
    ["plain", () => written(new Sheet(640, 440))],
    ["turned clockwise", () => written(new Sheet(640, 440, { angle: 0.3 }))],
    ["turned anticlockwise", () => written(new Sheet(640, 440, { angle: -0.3 }))],
    ["ruled", () => written(new Sheet(640, 440, { angle: 0.05 }).ruled(40, { ink: 90 }))],
    ["squared", () => written(new Sheet(640, 440, { angle: -0.05 }).ruled(30, { grid: true }))],
    ["half in shadow", () => written(new Sheet(640, 440)).map((v, x, y) => (x + y / 2 > 350 ? 0.4 * v : v))],
    ["on a wooden desk", () => written(new Sheet(640, 440)).map(onDesk)],
    ["in chalk", () => written(new Sheet(640, 440)).map((level) => 230 - 0.7 * level)],
  ])("gives its lines in order when %s", async (_, draw) => {
    expect(await digitsIn(draw().noisy(5))).toEqual(LINES);
  });

  it("boxes each line in the image's own pixels", async () => {
    const [{ box }] = await reader.read(new Sheet(1800, 1200).write("2020", 900, 600, 100, { pen: 8 }));
    expect([box.x, box.y, box.width, box.height]).toBeNear([896, 596, 323, 108], 4);
  });

  it("reads pencil beside marker", async () => {
    const sheet = new Sheet(600, 400)
      .write("58", 60, 40, 120, { pen: 14 })
      .write("2469", 60, 260, 50, { ink: 170 });
    expect(await digitsIn(sheet)).toEqual(["58", "2469"]);
  });

  it("does not read the sides of boxes as ones, or erase the ones inside", async () => {
    const sheet = new Sheet(420, 200).write("10715", 72, 78, 40, { pitch: 56 });
    for (let i = 0; i < 5; i++) sheet.frame({ x: 60 + 56 * i, y: 65, width: 48, height: 66 });
    expect(await digitsIn(sheet)).toEqual(["10715"]);
  });

  it("keeps every digit on a patch of patterned paper", async () => {
    const isPatch = (x, y) => x > 100 && x < 330 && y > 110 && y < 190;
    const sheet = new Sheet(440, 300).write("15206", 120, 128, 44, { ink: 90 });
    sheet.map((level, x, y) =>
      isPatch(x, y) ? level * (0.85 + 0.15 * Math.sin(1.4 * y + Math.sin(x / 9))) : level,
    );
    expect(await digitsIn(sheet)).toEqual(["15206"]);
  });

  it("parts lines that touch", async () => {
    const sheet = new Sheet(400, 240).write("2685", 60, 50, 50).write("5302", 60, 112, 50);
    expect(await digitsIn(sheet.stroke([160, 98, 160, 114], 3))).toEqual(["2685", "5302"]);
  });

  it("does not read a dotted line as decimal points", async () => {
    const sheet = new Sheet(500, 200).write("4250", 120, 70, 50, { pitch: 55 });
    for (let x = 40; x < 460; x += 10) sheet.dot(x, 126, 1.8, 30);
    expect(await reader.read(sheet)).toMatchObject([{ text: "4250" }]);
  });

  it("does not accept an amount whose point lies under a dot of the line", async () => {
    const sheet = new Sheet(500, 200).write("425.00", 100, 70, 50, { pitch: 50 });
    for (let x = 44; x < 460; x += 14) sheet.dot(x, 117.5, 3, 30);
    expect(await acceptedIn(sheet)).toEqual([]);
  });

  /** Darkens a band through the point (x, 140). */
  const shaded = (sheet, x, width, slope, bend = 0) =>
    sheet.map((level, u, v) => {
      const inside = width / 2 - Math.abs(u - x - slope * (v - 140) - bend * (v - 140) ** 2);
      return level * (1 - 0.5 * Math.max(0, Math.min(1, inside / 2 + 0.5)));
    });

  it.each([
    [130, 12, 0.1],
    [270, 16, 0.8],
  ])("reads the digits under a shadow at %i, %i wide and of slope %f", async (x, width, slope) => {
    const sheet = new Sheet(600, 300).write("35208", 120, 120, 40, { ink: 70 });
    expect(await acceptedIn(shaded(sheet, x, width, slope).noisy(4))).toMatchObject([{ text: "35208" }]);
  });

  it.each([
    [130, 20, 0.2, 0.004],
    [200, 20, 0.2, 0.004],
    [270, 20, 0.2, 0.004],
    [200, 30, -0.4, 0],
    [235, 22, -1.4, 0],
  ])("accepts no part of a number that a shadow at %i, %i wide, cuts", async (x, width, slope, bend) => {
    const sheet = new Sheet(600, 300).write("35208", 120, 120, 40, { ink: 70 });
    const accepted = await acceptedIn(shaded(sheet, x, width, slope, bend).noisy(4));
    expect(accepted.filter(({ text }) => text !== "35208")).toEqual([]);
  });

  it("does not read a label's colon as a point, even in a cropped field", async () => {
    const field = () => new Sheet(150, 56).write("473", 30, 8, 40).dot(14, 46, 2.4, 30);
    expect(await acceptedIn(field().dot(14, 33, 2.4, 30))).toMatchObject([{ text: "473" }]);
    expect(await reader.read(field())).toMatchObject([{ text: ".473" }]);
  });

  it("keeps a decimal point and a gap between groups, but takes even spacing for one group", async () => {
    const sheet = new Sheet(700, 360).write("20.50", 40, 30, 50).write("345     678", 40, 150, 50);
    sheet.write("2468", 40, 270, 50, { pitch: 150 });
    expect((await reader.read(sheet)).map((line) => line.text)).toEqual(["20.50", "345 678", "2468"]);
  });
});

describe("an image without a number", () => {
  it.each([
    ["white", () => new Sheet(300, 200)],
    ["black", () => new Sheet(300, 200, { paper: 0 })],
    ["transparent", () => new Sheet(300, 200).inAlpha(0)],
    ["one pixel", () => new Sheet(1, 1)],
    ["one row", () => new Sheet(500, 1, { paper: 128 }).noisy(100)],
    ["grainy and shaded", () => new Sheet(400, 300).map((_, x) => 220 - x / 4).noisy(10)],
    ["squared paper", () => new Sheet(500, 400, { angle: 0.03 }).ruled(30, { grid: true }).noisy(4)],
    ["an empty box", () => new Sheet(300, 200).frame({ x: 40, y: 60, width: 200, height: 70 })],
    ["a blot", () => new Sheet(300, 200).dot(150, 100, 12, 20)],
  ])("gives no lines when it is %s", async (_, draw) => {
    expect(await reader.read(draw())).toEqual([]);
  });

  it("is not accepted when it is noise or a scribble", async () => {
    const coil = Array.from({ length: 400 }, (_, i) =>
      i % 2 ? 60 + 30 * Math.sin(i * 0.31) * Math.cos(i * 0.043) : 40 + i / 2 + 25 * Math.cos(i * 0.23),
    );
    expect(await acceptedIn(new Sheet(300, 120).stroke(coil, 3))).toEqual([]);
    for (const seed of [1, 2, 3]) {
      expect(await acceptedIn(new Sheet(60 * seed, 40 * seed, { paper: 128 }).noisy(128, seed))).toEqual([]);
    }
  });
});

it("accepts a number of the stated length, and doubts one of another", async () => {
  const sheet = new Sheet(260, 70).write("20583", 20, 10, 50);
  expect(await reader.read(sheet, { digits: 5 })).toMatchObject([{ digits: "20583", accepted: true }]);
  expect(await reader.read(sheet, { digits: 3 })).toMatchObject([{ accepted: false }]);
});

it("accepts a number that matches the pattern, and doubts one that does not", async () => {
  const sheet = new Sheet(260, 70).write("20.58", 20, 10, 50);
  expect(await reader.read(sheet, { pattern: "\\d+\\.\\d\\d" })).toMatchObject([
    { text: "20.58", accepted: true },
  ]);
  expect(await reader.read(sheet, { pattern: "\\d\\d" })).toMatchObject([
    { accepted: false, doubt: "wrong-format" },
  ]);
});

it.each([
  [{ data: [1, 2], width: 2, height: 1 }, {}, "Uint8Array"],
  [{ data: new Uint8Array(4), width: 0, height: 4 }, {}, "are 0 and 4"],
  [{ data: new Uint8Array(7), width: 2, height: 2 }, {}, "7 bytes do not make a 2×2 image"],
  [{ data: new Uint8Array(4), width: 2, height: 2, channels: 3 }, {}, "of 3 channels"],
  [{ data: new Uint8Array(4), width: 20_000, height: 20_000 }, {}, "limit of 120 megapixels"],
  [{ data: new Uint8Array(4), width: 2, height: 2 }, { digits: 0 }, "digits must be a whole number"],
  [{ data: new Uint8Array(4), width: 2, height: 2 }, { pattern: "1)(2" }, "pattern cannot be used"],
  [{ data: new Uint8Array(4), width: 2, height: 2 }, { pattern: /1/ }, "regular expression in a string"],
])("refuses bad input (%#)", async (image, shape, message) => {
  await expect(reader.read(image, shape)).rejects.toThrow(message);
});
