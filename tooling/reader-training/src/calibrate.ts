import { fitLogistic } from "@tenfold/logreg";
import { valueOf } from "../../../packages/reader/src/recognise/decode.js";
import { logit, type Calibration } from "../../../packages/reader/src/recognise/model.js";
import type { Recogniser } from "../../../packages/reader/src/recognise/recogniser.js";
import { Chance } from "./chance.js";
import type { Sources } from "./synthesis/hand.js";
import { synthesise } from "./synthesis/synthesise.js";
import { anyText } from "./synthesis/texts.js";

const STRINGS = 6000;
const SEED = 2;

/** Platt scaling: a logistic regression of "was it right?" on the log-odds that an uncalibrated recogniser gives. */
export async function calibrate(recogniser: Recogniser, heldOut: Sources): Promise<Calibration> {
  const chance = new Chance(SEED);
  const odds: number[][] = [];
  const right: number[] = [];
  for (let i = 0; i < STRINGS; i++) {
    const { image, label } = synthesise(anyText(chance), heldOut, chance);
    const { text, confidence } = recogniser.recognise(image);
    if (confidence < 0.01) continue;
    odds.push([logit(confidence)]);
    right.push(Number(valueOf(text) === valueOf(label)));
  }
  const { weights, bias } = (await fitLogistic(odds, right, { lambda: 1 })).model.layers[0];
  return { slope: Number(weights.data[0].toFixed(3)), intercept: Number(bias.data[0].toFixed(3)) };
}
