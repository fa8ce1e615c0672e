import { ConvPredictor } from "@tenfold/nn";
import type { Engine } from "@tenfold/tensor-core";
import type { LineImage } from "../image/plane.js";
import { beamSearch, type Look } from "./beam-search.js";
import { decode, digitsOf } from "./decode.js";
import { FRAME_WIDTH, GUTTER, HEIGHT, paste, present, type View } from "./input.js";
import { calibrated, unpack, type Calibration, type RecognitionModel } from "./model.js";
import { FIRST_VIEW, furtherViews } from "./views.js";

export interface Recognition {
  /** The digits with the separators that were written, or "" where there is no number. */
  text: string;
  digits: string;
  /** The probability that the digits, and the separators before and between them, are right. */
  confidence: number;
  accepted: boolean;
  /** The probability that the line is a number, and not a word, a scribble or nothing. */
  writing: number;
}

/** A line is accepted when it has at most one chance in ten of being wrong. Most have far less. */
export const ACCEPTED_FROM = 0.9;
/** A reading as sure as this, or a line as unlike a number as that, is not worth another look. */
const SURE = 0.9;
const HOPELESS = 0.005;
/** Two looks that share this much belief in one reading are seldom overturned by a third. */
const AGREED = 0.6;

/** Reads one line of writing at a time. It owns its engine. */
export class Recogniser {
  private readonly predictor: ConvPredictor;
  private readonly calibration: Calibration;

  constructor(
    private readonly engine: Engine,
    model: RecognitionModel,
  ) {
    this.predictor = new ConvPredictor(engine, model.architecture, unpack(model), { rounded: true });
    this.calibration = model.calibration;
  }

  /** `digits` is how many digits the line is known to hold. */
  recognise(line: LineImage, { digits }: { digits?: number } = {}): Recognition {
    const looks = [this.look(line, FIRST_VIEW, digits)];
    let reading = decode(looks, digits);
    for (const view of furtherViews(looks[0].hypotheses[0])) {
      if (reading.probability >= (looks.length > 1 ? AGREED : SURE) || reading.writing < HOPELESS) break;
      looks.push(this.look(line, view, digits));
      reading = decode(looks, digits);
    }
    const { text, probability, writing } = reading;
    const confidence = calibrated(probability, this.calibration);
    return { text, digits: digitsOf(text), confidence, accepted: confidence >= ACCEPTED_FROM, writing };
  }

  dispose(): void {
    this.predictor.dispose();
    this.engine.close();
  }

  private look(line: LineImage, view: View, digits?: number): Look {
    const ink = present(line, view);
    const width = FRAME_WIDTH * Math.ceil((ink.width + 2 * GUTTER) / FRAME_WIDTH);
    const data = new Float32Array(HEIGHT * width);
    paste(ink, data, width, GUTTER);
    return beamSearch(this.predictor.scores({ data, count: 1, height: HEIGHT, width }).data, digits);
  }
}
