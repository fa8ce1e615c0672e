import { placeOn, pointOn, type Strip } from "../image/strip.js";
import { groupsOf, likeness, mean, sum } from "../statistics.js";
import { CELL, FARTHEST_END } from "./channels.js";
import type { Scan, Vote } from "./detector.js";

/** An unbroken stretch of writing. */
export interface Segment extends Strip {
  /** The probabilities that it is writing at all, that it is no number, and that it is light on dark. */
  score: number;
  word: number;
  light: number;
  /** How well its height suited the scale at which it was found, from 0 to 1. */
  focus: number;
}

/** Neighbouring cells describe one line if their centre lines are closer than this, in heights. */
const SAME_LINE = 0.3;
/** Heights in the input's pixels, between which the detector is at its best. */
const SHARPEST = [15, 32];

/** Joins neighbouring cells that agree, and averages what they say. */
export function segmentsOf({ votes, scale }: Scan): Segment[] {
  const key = (column: number, row: number): number => row * 2 ** 26 + column;
  const cells = new Map(votes.map((vote) => [key(vote.column, vote.row), vote]));
  const neighbours = (vote: Vote): Vote[] => {
    const found: Vote[] = [];
    for (let row = vote.row - 1; row <= vote.row + 1; row++) {
      for (let column = vote.column - 1; column <= vote.column + 1; column++) {
        const other = cells.get(key(column, row));
        if (other && agree(vote, other)) found.push(other);
      }
    }
    return found;
  };
  return groupsOf(votes, neighbours).map((group) => toSegment(group, scale));
}

function agree(a: Vote, b: Vote): boolean {
  const apart = b.y - a.y - Math.tan((a.angle + b.angle) / 2) * (b.x - a.x);
  return Math.abs(apart) < SAME_LINE * Math.min(a.height, b.height) && likeness(a.height, b.height) > 0.6;
}

function toSegment(votes: Vote[], scale: number): Segment {
  const weight = ({ core }: Vote): number => core * core;
  const average = (value: (vote: Vote) => number): number => mean(votes, value, weight);
  const [x, y, height] = [
    average((vote) => vote.x),
    average((vote) => vote.y),
    average((vote) => vote.height),
  ];
  // A least-squares slope, drawn towards the cells' own opinion where the segment is too short to have one.
  const prior = height ** 2;
  const rise =
    average((vote) => (vote.x - x) * (vote.y - y)) + prior * Math.tan(average((vote) => vote.angle));
  const axis = {
    x,
    y,
    height,
    width: 0,
    angle: Math.atan(rise / (average((vote) => (vote.x - x) ** 2) + prior)),
  };
  const [start, end] = [reachOf(votes, axis, -1, scale), reachOf(votes, axis, 1, scale)];
  const seen = height * scale;
  return {
    ...axis,
    ...pointOn(axis, (end - start) / 2),
    width: Math.max(start + end, 0.1 * height),
    score: sum(votes, ({ core }) => core ** 3) / sum(votes, weight),
    word: average((vote) => vote.word),
    light: average((vote) => vote.light),
    focus: Math.min(1, seen / SHARPEST[0], SHARPEST[1] / seen),
  };
}

/** How far the writing goes from the axis's centre, backwards or forwards, by the cells that can see that end. */
function reachOf(votes: Vote[], axis: Strip, direction: 1 | -1, scale: number): number {
  const along = (vote: Vote): number => direction * placeOn(axis, vote).along;
  const last = votes.reduce((most, vote) => Math.max(most, along(vote)), -Infinity);
  const near = votes.filter((vote) => along(vote) >= last - (1.5 * CELL) / scale);
  const remaining = (vote: Vote): number =>
    Math.min(FARTHEST_END, direction > 0 ? vote.end : vote.start) * vote.height;
  return mean(
    near,
    (vote) => along(vote) + remaining(vote),
    ({ core }) => core,
  );
}
