import type { Engine } from "@tenfold/tensor-core";
import { Detector } from "../detect/detector.js";
import type { Calibration } from "../judge/judge.js";
import { Recogniser } from "../recognise/recogniser.js";
import type { PackedNetwork } from "./packed.js";

/** All that training produces. */
export interface Trained {
  detector: PackedNetwork;
  recogniser: PackedNetwork;
  calibration: Calibration;
}

/** The trained networks, ready in an engine, which they own. */
export class Networks {
  readonly detector: Detector;
  readonly recogniser: Recogniser;
  readonly calibration: Calibration;

  constructor(
    private readonly engine: Engine,
    trained: Trained,
  ) {
    this.detector = new Detector(engine, trained.detector);
    this.recogniser = new Recogniser(engine, trained.recogniser);
    this.calibration = trained.calibration;
  }

  dispose(): void {
    this.detector.dispose();
    this.recogniser.dispose();
    this.engine.close();
  }
}
