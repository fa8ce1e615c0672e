import { fitLogistic } from "@tenfold/logreg";
import { findWriting } from "../../../packages/reader/src/detect/find-writing.js";
import { Page } from "../../../packages/reader/src/image/page.js";
import type { LineImage } from "../../../packages/reader/src/image/plane.js";
import { boxOf, placeOn, type Strip } from "../../../packages/reader/src/image/strip.js";
import { cluesOf, type Calibration, type Evidence } from "../../../packages/reader/src/judge/judge.js";
import type { Networks } from "../../../packages/reader/src/networks/networks.js";
import { readRows } from "../../../packages/reader/src/read-rows.js";
import { valueOf } from "../../../packages/reader/src/recognise/decode.js";
import { Chance } from "./chance.js";
import { anyScene, type Scene } from "./scenes/scene.js";
import type { Sources } from "./synthesis/hand.js";
import { synthesise } from "./synthesis/synthesise.js";
import { anyText } from "./synthesis/texts.js";

const SEED = 2;

/**
 * Reads synthetic lines, and as many fields and pages, from their pixels, and fits a logistic regression of "was it
 * right?" on what the judge is told. A line that has a flaw, or whose ink was partly missed, is not right.
 */
export async function calibrate(networks: Networks, heldOut: Sources, rounds = 5000): Promise<Calibration> {
  const chance = new Chance(SEED);
  const clues: number[][] = [];
  const right: number[] = [];
  const study = (image: LineImage, labelAt: (run: Strip) => string | undefined): void => {
    for (const row of rowsIn(networks, image)) {
      const label = labelAt(row.run);
      if (label === undefined || row.recognition.probability < 0.01) continue;
      clues.push(cluesOf(row));
      right.push(Number(valueOf(row.recognition.text) === valueOf(label)));
    }
  };
  for (let round = 0; round < rounds; round++) {
    const { image, label } = synthesise(anyText(chance), heldOut, chance);
    study(image, () => label);
    const shape = chance.happens(0.6)
      ? { width: 64 + chance.integer(192), height: 56, isField: true }
      : { width: 256, height: 128, isField: false, size: chance.uniform(16, 36), angle: chance.spread(0.06) };
    const scene = anyScene(shape, heldOut, chance);
    study(scene.image, (run) => writtenAlong(run, scene));
  }
  const { weights, bias } = (await fitLogistic(clues, right, { lambda: 1 })).model.layers[0];
  const short = (value: number): number => Number(value.toFixed(3));
  return { weights: Array.from(weights.data, short), bias: short(bias.data[0]) };
}

function rowsIn(networks: Networks, image: LineImage): Evidence[] {
  const page = Page.of({ ...image, data: Uint8Array.from(image.data), channels: 1 });
  return readRows(networks, page, findWriting(networks.detector, page, page.bounds).segments, {}).rows;
}

/** The numbers that a run passes through, or undefined if part of one is out of sight and has no true reading. */
function writtenAlong(run: Strip, { lines, image }: Scene): string | undefined {
  const met = lines.filter((line) => {
    const { along, below } = placeOn(run, line);
    return (
      line.label !== "?" && Math.abs(below) < run.height / 2 && Math.abs(along) < (run.width + line.width) / 2
    );
  });
  const isWhole = met.every((line) => {
    const { x, y, width, height } = boxOf(line);
    return !line.isVisible && x > 0 && y > 0 && x + width < image.width && y + height < image.height;
  });
  return isWhole
    ? met
        .sort((a, b) => a.x - b.x)
        .map(({ label }) => label)
        .join(" ")
    : undefined;
}
