import { ctcLoss } from "@tenfold/nn";
import { Random, Tensor } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import { ALPHABET, toSymbols } from "../src/recognise/alphabet.js";
import { beamSearch } from "../src/recognise/beam-search.js";
import { decode } from "../src/recognise/decode.js";

/** Frames from characters that are certain, and from records of their probabilities. */
const frames = (...parts) =>
  parts
    .flatMap((part) => (typeof part === "string" ? [...part].map((symbol) => ({ [symbol]: 1 })) : [part]))
    .flatMap((frame) => [...ALPHABET].map((symbol) => frame[symbol] ?? 0));

const toLook = (probabilities, digits?) => beamSearch(Float64Array.from(probabilities), { digits });
const read = (probabilities, digits?) => decode([toLook(probabilities, digits)], { digits });

describe("beamSearch", () => {
  it("gives a text the probability that the CTC loss gives it", () => {
    const random = new Random(1);
    for (let trial = 0; trial < 20; trial++) {
      const rows = Array.from({ length: 3 }, () => {
        const [one, two] = [random.uniform(0.1, 0.45), random.uniform(0.1, 0.45)];
        return { 1: one, 2: two, _: 1 - one - two };
      });
      const probabilities = frames(...rows);
      const scores = new Tensor(
        Float64Array.from(probabilities, (p) => Math.log(p + 1e-300)),
        [3, ALPHABET.length],
      );
      for (const { text, probability } of toLook(probabilities).hypotheses) {
        expect(probability).toBeNear(Math.exp(-ctcLoss(scores, [toSymbols(text)]).losses[0]), 1e-9);
      }
    }
  });

  it("finds a digit that is spread over frames where the blank leads", () => {
    expect(toLook(frames({ 7: 0.4, _: 0.6 }, { 7: 0.4, _: 0.6 })).hypotheses[0].text).toBe("7");
  });
});

describe("decode", () => {
  it.each([
    ["11_00_0", "100"],
    ["1_0_._0_0", "10.00"],
    ["_-_5_,_2_", "-5,2"],
    ["1___2___ ___3___4", "12 34"],
    [`1___2${"_".repeat(20)}3___4`, "12 34"],
    ["1___ ___2___ ___3___ ___4", "1234"],
    [["5", "7", "1___2", "3"].join("_".repeat(20)), "5 7 12 3"],
    ["__._-__", ""],
    ["?_?_?", ""],
    ["(_1_:_2_½_)", "(1:2½)"],
    ["1_!_2*", "12"],
  ])("reads the frames %j as %j", (path, text) => {
    expect(read(frames(path)).text).toBe(text);
  });

  it("doubts an amount whose point is in doubt", () => {
    expect(read(frames("1_0", { ".": 0.6, _: 0.4 }, "0_0"))).toMatchObject({
      text: "10.00",
      probability: 0.6,
    });
  });

  it("does not doubt an amount for a mark after it", () => {
    expect(read(frames("1_0", { "-": 0.6, _: 0.4 }))).toMatchObject({ text: "10-", probability: 1 });
  });

  it("never trusts digits that come with a letter", () => {
    expect(read(frames("1_?_2"))).toMatchObject({ probability: 0, number: 0 });
  });

  it("lets a known length settle a doubtful digit", () => {
    const doubtful = frames("4_", { 1: 0.3, _: 0.7 }, "_2");
    expect(read(doubtful).text).toBe("42");
    expect(read(doubtful, 3).text).toBe("412");
    expect(read(doubtful, 3).probability).toBeGreaterThan(0.85);
  });

  it("places each digit where it was written, whatever unlikely texts a known length keeps", () => {
    const likely = (digit) => ({ [digit]: 0.999, _: 0.001 });
    const { hypotheses } = toLook(frames(likely(0), "____", likely(0), "____", likely(4)), 3);
    expect(hypotheses[0]).toMatchObject({ text: "004", frames: [0, 5, 10] });
  });

  it("prefers a usual format, without making any belief", () => {
    const reading = read(frames("6_._5_", { "/": 0.6, 1: 0.4 }, "_2"));
    expect(reading).toMatchObject({ text: "6.512", number: expect.closeTo(1, 9) });
    expect(reading.probability).toBeLessThan(0.9);
  });

  it("does not trust a digit that only the known length put there", () => {
    const forced = read(frames("4_", { 1: 1e-5, _: 1 - 1e-5 }, "_2"), 3);
    expect(forced.text).toBe("412");
    expect(forced.probability).toBeLessThan(0.01);
    expect(read(frames("4_2"), 3)).toMatchObject({ probability: 0 });
  });

  it("lets a pattern settle a doubtful sign, and does not trust a text that breaks it", () => {
    const fitted = (probabilities, pattern) =>
      decode([beamSearch(Float64Array.from(probabilities), { pattern })], { pattern });
    const doubtful = frames("4_", { "/": 0.4, 1: 0.6 }, "_2");
    expect(fitted(doubtful, "\\d/\\d").text).toBe("4/2");
    expect(fitted(doubtful, "\\d/\\d").probability).toBeGreaterThan(0.9);
    expect(fitted(doubtful, "4|2")).toMatchObject({ text: "412", probability: 0, misshapen: 1 });
  });

  it("gives the chance of a flaw anywhere in the line", () => {
    const { flaws } = read(frames({ "!": 0.5, _: 0.5 }, "1", { "!": 0.5, "|": 0.2, _: 0.3 }));
    expect(flaws).toBeNear([0.75, 0, 0.2, 0], 1e-12);
  });

  it("averages looks that disagree", () => {
    const reading = decode([toLook(frames({ 1: 0.6, 7: 0.4 })), toLook(frames({ 1: 0.1, 7: 0.9 }))]);
    expect(reading.text).toBe("7");
    expect(reading.probability).toBeNear(0.65, 1e-12);
  });
});
