import { digitHeight, type Glyph, heightOf, prominence, type Row, typical } from "./layout/glyph.js";
import type { Page } from "./layout/page.js";
import { likeness, maxBy } from "./layout/statistics.js";
import type { Recognition } from "./recognise/index.js";

export interface Reading extends Recognition {
  row: Row;
}

/**
 * Leaves out the rows that are dirt, edges, wood grain or the other side showing through. The clearest line
 * shows what writing looks like on this page. A row that is like it stays, however badly it reads, and so does a
 * row unlike it that reads well.
 */
export function dropClutter(page: Page, readings: readonly Reading[]): Reading[] {
  const main = maxBy(
    readings,
    ({ row, writing, confidence }) => prominence(row) * (0.02 + writing + confidence),
  );
  if (!main) return [];
  const model = describe(page, main.row);
  return readings.filter((reading) => {
    if (reading === main) return true;
    const { size, strength, paper, shaped, cut } = describe(page, reading.row);
    if (shaped >= 2 && reading.accepted && strength > 0.25 * model.strength) return true;
    const isAlike = size > 0.5 * model.size && strength > 0.5 * model.strength;
    if (shaped >= 2) return isAlike || (reading.writing > 0.9 && strength > 0.3 * model.strength);
    if (!isAlike || cut || size > 2 * model.size) return false;
    return (
      shaped > 0 ||
      (reading.writing > 0.5 && likeness(paper, model.paper) > 0.7 && strength > 0.7 * model.strength)
    );
  });
}

function describe(
  { ink: { paper } }: Page,
  row: Row,
): Record<"size" | "strength" | "paper" | "shaped", number> & { cut: boolean } {
  const size = digitHeight(row);
  const digits = row.filter((glyph) => heightOf(glyph) > 0.5 * size);
  const paperUnder = ({ mark }: Glyph): number => paper.data[mark.runs[0] * paper.width + mark.runs[1]];
  return {
    size,
    strength: typical(row, ({ mark }) => mark.strength),
    paper: typical(row, paperUnder),
    shaped: digits.filter(({ mark }) => mark.shaped).length,
    cut: digits.some(
      ({ mark: { x, y, width, height } }) =>
        x === 0 || y === 0 || x + width === paper.width || y + height === paper.height,
    ),
  };
}
