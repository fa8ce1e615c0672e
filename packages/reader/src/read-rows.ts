import type { Segment } from "./detect/segments.js";
import type { Page } from "./image/page.js";
import { placeOn } from "./image/strip.js";
import { type Evidence, FLAWS } from "./judge/judge.js";
import { isPresent, presenceOf, standsOut } from "./judge/presence.js";
import type { Shape } from "./line.js";
import type { Networks } from "./networks/networks.js";
import { type Piece, pieceOf, readPiece, wholePiece } from "./pieces.js";
import { HEIGHT } from "./recognise/input.js";
import type { Recogniser } from "./recognise/recogniser.js";
import { likeness, maxBy, mean } from "./statistics.js";
import { Neighbourhood } from "./structure/neighbourhood.js";
import { joined, rowsOf, runsOf } from "./structure/rows.js";

type Read = Evidence & { piece: Piece };

/** Ink that is left out casts doubt on a line from this many heights away. */
const WITHIN_REACH = 3;

/** The evidence for each row that holds a number, from top to bottom, and the chance that they are upside down. */
export function readRows(
  { recogniser }: Networks,
  page: Page,
  segments: Segment[],
  shape: Shape,
): { rows: Evidence[]; turned: number } {
  const read = (piece: Piece): Read => ({ ...readPiece(recogniser, piece, {}), piece });
  const runs = runsOf(segments).map((run) => read(pieceOf(page, run)));
  // A thumbnail gives the detector too little paper to judge the ink by.
  if (!runs.some(isPresent) && page.bounds.height <= HEIGHT) runs.push(read(wholePiece(page, page.bounds)));

  const best = maxBy(runs, presenceOf);
  const isKept = (run: Read): boolean => isPresent(run) && (run === best || standsOut(run));
  const leftOut = new Neighbourhood<Segment>();
  for (const other of runs)
    if (!isKept(other)) leftOut.add({ ...other.run, score: presenceOf(other) * other.recognition.number });
  const rows = rowsOf(runs.filter(isKept))
    .map((row) => together(recogniser, row, shape))
    .filter(({ recognition }) => recognition.text !== "")
    .map((row) => ({ ...row, missed: missedBeside(row.run, leftOut) }));

  const weight = ({ run }: Evidence): number => run.score ** 2 * run.width;
  return {
    rows,
    turned: mean(runs, ({ recognition }) => recognition.flaws[FLAWS.indexOf("turned")], weight),
  };
}

/** A row's runs as one line, which has the shape as a whole. */
function together(recogniser: Recogniser, row: Read[], shape: Shape): Evidence {
  if (row.length === 1 && shape.digits === undefined && shape.pattern === undefined) return row[0];
  const score = row.reduce((least, { run }) => Math.min(least, run.score), 1);
  return {
    run: { ...joined(row.map(({ run }) => run)), score },
    recognition: recogniser.recognise(
      row.map(({ piece }) => piece.image),
      shape,
    ),
    unread: row.reduce((most, { unread }) => Math.max(most, unread), 0),
    missed: 0,
  };
}

function missedBeside(run: Segment, leftOut: Neighbourhood<Segment>): number {
  const reach = WITHIN_REACH * run.height;
  return leftOut.near(run, reach).reduce((most, other) => {
    const { along, below } = placeOn(run, other);
    const isInLine =
      Math.abs(below) < run.height / 2 && Math.abs(along) < (run.width + other.width) / 2 + reach;
    return isInLine && likeness(run.height, other.height) > 0.5 ? Math.max(most, other.score) : most;
  }, 0);
}
