import { type Box, holdsCentreOf } from "./image/box.js";
import { sum } from "./layout/statistics.js";
import type { Line } from "./line.js";
import { ACCEPTED_FROM } from "./recognise/recogniser.js";

/** The confidence of a reading that is likelier right than wrong. */
const CREDIBLE = 0.5;

/** The expected number of digits read rightly. */
const meritOf = ({ confidence, digits }: Line): number => confidence * digits.length;
const surest = (lines: readonly Line[]): number =>
  lines.reduce((most, line) => Math.max(most, line.confidence), 0);

export function lineAt(lines: readonly Line[], place: Box): Line | undefined {
  return lines.find(({ box }) => holdsCentreOf(box, place) && holdsCentreOf(place, box));
}

/** The lines of the better of two readings of an image, each improved by the other's reading of the same place. */
export function reconcile(first: Line[], rival: Line[]): Line[] {
  // Only a credible rival may put lines on a page that seemed to have none.
  const wins =
    sum(rival, meritOf) > sum(first, meritOf) && surest(rival) > Math.min(CREDIBLE, surest(first) || 1);
  const [best, other] = wins ? [rival, first] : [first, rival];
  return best.map((line) => {
    const twin = lineAt(other, line.box);
    if (!twin) return line;
    return meritOf(twin) > meritOf(line) ? doubted(twin, line) : doubted(line, twin);
  });
}

/** Two readings that differ cannot both be right, so each makes the other less likely. */
function doubted(line: Line, other: Line): Line {
  if (line.digits === other.digits) return line;
  const confidence = (line.confidence * (1 - other.confidence)) / (1 - line.confidence * other.confidence);
  return { ...line, confidence, accepted: line.accepted && confidence >= ACCEPTED_FROM };
}
