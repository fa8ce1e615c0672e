import { ConvPredictor } from "@tenfold/nn";
import type { Engine } from "@tenfold/tensor-core";
import { softmax } from "@tenfold/tensor-core/internal";
import type { LineImage } from "../image/plane.js";
import type { Shape } from "../line.js";
import { type PackedNetwork, unpack } from "../networks/packed.js";
import { sum } from "../statistics.js";
import { ALPHABET } from "./alphabet.js";
import { beamSearch, type Look } from "./beam-search.js";
import { decode, type Decoded, flawless } from "./decode.js";
import { FRAME_WIDTH, GUTTER, HEIGHT, paste, present, type View } from "./input.js";
import { FIRST_VIEW, furtherViews } from "./views.js";

export interface ReadOptions extends Shape {
  /** Only what lies between these shares of the line's width is read. */
  window?: readonly [number, number];
}

export interface Recognition extends Decoded {
  /** Where characters were seen, in the window or not, as shares of the line's width. */
  places: { character: string; share: number }[];
}

/** A reading as sure as this, or a line as unlike a number as that, is not worth another look. */
const SURE = 0.9;
const HOPELESS = 0.001;
/** Two looks that share this much belief in one reading are seldom overturned by a third. */
const AGREED = 0.8;
/** The columns between the pieces of a line, which are too many for the network to see across. */
const APART = 40;

/** Reads one line of writing at a time. */
export class Recogniser {
  private readonly predictor: ConvPredictor;

  constructor(engine: Engine, network: PackedNetwork) {
    this.predictor = new ConvPredictor(engine, network.architecture, unpack(network), { rounded: true });
  }

  /** `pieces` are the crops that make up the line, from left to right. */
  recognise(pieces: readonly LineImage[], options: ReadOptions = {}): Recognition {
    const { look, places } = this.look(pieces, FIRST_VIEW, options);
    const looks = [look];
    let reading = decode(looks, options);
    for (const view of furtherViews(look.hypotheses[0])) {
      if (
        reading.probability * flawless(reading) >= (looks.length > 1 ? AGREED : SURE) ||
        reading.number < HOPELESS
      )
        break;
      looks.push(this.look(pieces, view, options).look);
      reading = decode(looks, options);
    }
    return { ...reading, places };
  }

  dispose(): void {
    this.predictor.dispose();
  }

  private look(
    pieces: readonly LineImage[],
    view: View,
    options: ReadOptions,
  ): Pick<Recognition, "places"> & { look: Look } {
    const inks = pieces.map((piece) => present(piece, view));
    const inked = sum(inks, (ink) => ink.width + APART) - APART;
    const width = FRAME_WIDTH * Math.ceil((inked + 2 * GUTTER) / FRAME_WIDTH);
    const data = new Float32Array(HEIGHT * width);
    inks.reduce((left, ink) => (paste(ink, data, width, left), left + ink.width + APART), GUTTER);
    const frames = softmax(this.predictor.scores({ data, count: 1, height: HEIGHT, width }));

    const { window } = options;
    const frameAt = (share: number): number =>
      Math.max(0, Math.round((GUTTER + share * inked) / FRAME_WIDTH));
    const inWindow = window && frames.subarray(...window.map((share) => frameAt(share) * ALPHABET.length));
    const look = beamSearch(inWindow ?? frames, options);
    const [{ text, frames: at }] = (window ? beamSearch(frames) : look).hypotheses;
    const places = at.map((frame, i) => ({
      character: text[i],
      share: (frame * FRAME_WIDTH - GUTTER) / inked,
    }));
    return { look, places };
  }
}
