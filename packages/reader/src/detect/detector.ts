import { ConvPredictor } from "@tenfold/nn";
import type { Engine } from "@tenfold/tensor-core";
import type { Box } from "../image/box.js";
import type { Page } from "../image/page.js";
import { stripOf } from "../image/strip.js";
import { type PackedNetwork, unpack } from "../networks/packed.js";
import { sigmoid } from "../statistics.js";
import { CELL, CHANNEL, CHANNELS, USUAL_HEIGHT } from "./channels.js";
import { relief } from "./relief.js";

/** What a cell in the core of some writing says of it. Lengths are in the page's pixels. See `CHANNEL`. */
export interface Vote {
  column: number;
  row: number;
  /** The point of the centre line that is nearest to the cell. */
  x: number;
  y: number;
  height: number;
  angle: number;
  /** In heights. */
  start: number;
  end: number;
  /** Probabilities. */
  core: number;
  word: number;
  light: number;
}

/** One look at a region, at one scale. */
export interface Scan {
  /** The input's pixels for each of the page's. */
  scale: number;
  votes: Vote[];
  /** The area of the cells that hold writing on its side, in the page's pixels. */
  sideways: number;
}

/** A cell has a say from this probability on. It is low, as the recogniser can dismiss ink but cannot find it. */
const LEAST_CORE = 0.12;
/** In cells: larger regions are scanned in tiles of this side, which overlap by as much as the network can see. */
const [TILE, OVERLAP] = [128, 6];

export class Detector {
  private readonly predictor: ConvPredictor;

  constructor(engine: Engine, network: PackedNetwork) {
    this.predictor = new ConvPredictor(engine, network.architecture, unpack(network), { rounded: true });
  }

  /** The region is stretched slightly, to a whole number of cells. */
  scan(page: Page, region: Box, scale: number): Scan {
    const [columns, rows] = [region.width, region.height].map((side) =>
      Math.max(1, Math.round((side * scale) / CELL)),
    );
    const [across, down] = [region.width / columns, region.height / rows];
    const scan: Scan = { scale, votes: [], sideways: 0 };
    for (const [top, bottom, fromRow, toRow] of tilesOf(rows)) {
      for (const [left, right, fromColumn, toColumn] of tilesOf(columns)) {
        const tile = {
          x: region.x + left * across,
          y: region.y + top * down,
          width: (right - left) * across,
          height: (bottom - top) * down,
        };
        const [width, height] = [(right - left) * CELL, (bottom - top) * CELL];
        const data = relief(page.view(stripOf(tile), width, height));
        const scores = this.predictor.scores({ data, count: 1, height, width }).data;
        for (let row = fromRow; row < toRow; row++) {
          for (let column = fromColumn; column < toColumn; column++) {
            const at = CHANNELS * ((row - top) * (right - left) + column - left);
            if (scores[at + CHANNEL.sideways] > 0) scan.sideways += across * down;
            if (sigmoid(scores[at + CHANNEL.core]) < LEAST_CORE) continue;
            const centre = { x: region.x + (column + 0.5) * across, y: region.y + (row + 0.5) * down };
            scan.votes.push(
              toVote(scores.subarray(at, at + CHANNELS), { ...centre, column, row }, down / CELL),
            );
          }
        }
      }
    }
    return scan;
  }

  dispose(): void {
    this.predictor.dispose();
  }
}

/** Along one axis: the cells that each tile shows, and then those that it answers for. */
function tilesOf(cells: number): number[][] {
  const count = Math.ceil(cells / TILE);
  return Array.from({ length: count }, (_, i) => {
    const [from, to] = [i, i + 1].map((edge) => Math.round((edge * cells) / count));
    return [Math.max(0, from - OVERLAP), Math.min(cells, to + OVERLAP), from, to];
  });
}

function toVote(
  scores: ArrayLike<number>,
  cell: Pick<Vote, "x" | "y" | "column" | "row">,
  pixel: number,
): Vote {
  const height = USUAL_HEIGHT * Math.exp(scores[CHANNEL.height]) * pixel;
  const [angle, below] = [scores[CHANNEL.angle], scores[CHANNEL.below] * height];
  return {
    column: cell.column,
    row: cell.row,
    x: cell.x + below * Math.sin(angle),
    y: cell.y - below * Math.cos(angle),
    height,
    angle,
    start: scores[CHANNEL.start],
    end: scores[CHANNEL.end],
    core: sigmoid(scores[CHANNEL.core]),
    word: sigmoid(scores[CHANNEL.word]),
    light: sigmoid(scores[CHANNEL.light]),
  };
}
