import { findWriting } from "../detect/find-writing.js";
import type { Segment } from "../detect/segments.js";
import { type Box, holds, pad } from "../image/box.js";
import type { Page } from "../image/page.js";
import { placeOn, pointOn, stripOf } from "../image/strip.js";
import { ACCEPTED_FROM, doubted, type Evidence, judge } from "../judge/judge.js";
import { isPresent } from "../judge/presence.js";
import type { Line } from "../line.js";
import type { Networks } from "../networks/networks.js";
import { pieceOf, readPiece, wholePiece } from "../pieces.js";
import { flawless } from "../recognise/decode.js";
import type { Recognition } from "../recognise/recogniser.js";
import { likeness, maxBy } from "../statistics.js";
import { joined, rowsOf, runsOf } from "../structure/rows.js";
import type { Field, Form } from "./form.js";

export interface FieldReading extends Line {
  name: string;
}

/** How alike the proportions of a scan and its form must be. A4 and US Letter, at 0.92, are not. */
const SAME_PROPORTIONS = 0.96;

export function readForm(networks: Networks, page: Page, form: Form): FieldReading[] {
  const image = page.bounds;
  const [across, down] = [image.width / form.width, image.height / form.height];
  if (likeness(across, down) < SAME_PROPORTIONS) {
    throw new RangeError(
      `The image is ${image.width}×${image.height}, which is not the shape of the form's ` +
        `${form.width}×${form.height} page. Turn it upright and crop it to the page.`,
    );
  }
  const fields = form.fields.map((field) => {
    const { x, y, width, height } = field.box;
    return { ...field, box: { x: x * across, y: y * down, width: width * across, height: height * down } };
  });
  const boxes = fields.map(({ box }) => box);
  return fields.map((field) => ({ name: field.name, ...readField(networks, page, field, boxes) }));
}

/** Looks well beyond the field's box, since writing strays and scanners shift the page. */
function readField(networks: Networks, page: Page, field: Field, boxes: Box[]): Line {
  const { box, digits, pattern } = field;
  const around = pad(box, Math.max(4, 0.75 * Math.min(box.width, box.height)), page.bounds);
  const segments = findWriting(networks.detector, page, around).segments.filter((segment) =>
    crosses(segment, box),
  );
  const readings = rowsOf(runsOf(segments).map((run) => ({ run }))).map((row) => {
    const piece = pieceOf(page, joined(row.map(({ run }) => run)));
    const { crop, run } = piece;
    const shareAt = (x: number): number => 0.5 + (x - crop.x) / (crop.width * Math.cos(crop.angle));
    const window = [shareAt(box.x), shareAt(box.x + box.width)] as const;
    const evidence = readPiece(networks.recogniser, piece, { digits, pattern, window });
    const spills = evidence.recognition.places.some(({ character, share }) => {
      const { x } = pointOn(crop, (share - 0.5) * crop.width);
      return /\d/.test(character) && !boxes.some((other) => holds(other, { x, y: stripOf(box).y }));
    });
    const line = { ...judge(evidence, networks.calibration), box: within(page.boxInImage(run), box) };
    return { evidence, line: spills ? doubted(line, "outside-box") : line };
  });
  const lines = readings.filter(({ evidence }) => isPresent(evidence)).map(({ line }) => line);
  const line = maxBy(lines, ({ confidence, digits }) => (0.01 + confidence) * digits.length);
  if (line) return lines.length > 1 ? doubted(line, "several-numbers") : line;

  const empty = chanceOfEmpty(
    networks,
    page,
    box,
    readings.map(({ evidence }) => evidence),
  );
  const confidence = field.optional ? empty : 0;
  const reading = {
    text: "",
    digits: "",
    confidence,
    accepted: confidence >= ACCEPTED_FROM,
    box: pad(box, 0, page.bounds),
  };
  return reading.accepted ? reading : { ...reading, doubt: empty > 0.5 ? "empty" : "not-a-number" };
}

/** Both networks must find nothing. `seen` is whatever the detector found in the box. */
function chanceOfEmpty({ recogniser }: Networks, page: Page, box: Box, seen: Evidence[]): number {
  const marked = (recognition: Recognition): number => 1 - recognition.blank * flawless(recognition);
  const unseen = seen.reduce(
    (chance, { run, recognition }) => chance * (1 - run.score * marked(recognition)),
    1,
  );
  // On a shifted scan, a side of the printed box lies within the field, and alone it looks like a 1.
  const inset = 0.25 * Math.min(box.width, box.height);
  const middle = pad({ ...box, x: box.x + inset, width: box.width - 2 * inset }, 0, page.bounds);
  if (middle.width < 1 || middle.height < 1) return unseen;
  return unseen * (1 - marked(recogniser.recognise([wholePiece(page, middle).image])));
}

/** Whether the segment's centre line passes through the box. */
function crosses(segment: Segment, box: Box): boolean {
  const reach = Math.max(0, segment.width / 2 - 0.2 * segment.height);
  const { along } = placeOn(segment, stripOf(box));
  return holds(box, pointOn(segment, Math.max(-reach, Math.min(reach, along))));
}

/** The part of a run's box that is above, in or below a field's. */
function within(run: Box, field: Box): Box {
  const x = Math.max(run.x, Math.floor(field.x));
  return { ...run, x, width: Math.max(1, Math.min(run.x + run.width, Math.ceil(field.x + field.width)) - x) };
}
