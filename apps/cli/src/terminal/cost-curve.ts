import { terminalWidth } from "./pictures.js";
import { plot } from "./plot.js";
import { count } from "./text.js";

/** In dots: a line of text holds four. */
const HEIGHT = 24;
const MAX_WIDTH = 100;

export const formatCost = (cost: number): string => String(Number(cost.toPrecision(6)));

/** A plot of the cost after each step, on a logarithmic scale where it falls more than tenfold. */
export function costCurve(costs: readonly number[], step = "iteration"): string[] {
  const high = costs.reduce((max, cost) => Math.max(max, cost), -Infinity);
  const low = costs.reduce((min, cost) => Math.min(min, cost), Infinity);
  if (!(high > low && Number.isFinite(high))) return [];
  const isLog = low > 0 && high > 10 * low;
  const scale = isLog ? Math.log : Number;
  const level = (cost: number): number =>
    ((HEIGHT - 1) * (scale(high) - scale(cost))) / (scale(high) - scale(low));

  const width = Math.max(20, Math.min(MAX_WIDTH, 2 * (terminalWidth() - 20)));
  const data = new Uint8Array(width * HEIGHT);
  for (let x = 0, last = Math.round(level(costs[0])); x < width; x++) {
    const at = (x * (costs.length - 1)) / (width - 1);
    const y = Math.round(
      level(costs[Math.floor(at)]) * (1 - (at % 1)) + level(costs[Math.ceil(at)]) * (at % 1),
    );
    for (let dot = Math.min(y, last + 1); dot <= Math.max(y, last - 1); dot++) data[dot * width + x] = 255;
    last = y;
  }

  const axis = `└ cost over ${count(costs.length, step)}${isLog ? ", log scale" : ""} `.padEnd(
    width / 2 + 1,
    "─",
  );
  return plot({ data, width, height: HEIGHT }, [formatCost(high), formatCost(low)], axis);
}
