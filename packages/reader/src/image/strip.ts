import type { Box } from "./box.js";

export interface Point {
  x: number;
  y: number;
}

/** A rectangle about the centre (x, y), turned clockwise by `angle` radians. */
export interface Strip extends Point {
  width: number;
  height: number;
  angle: number;
}

export const stripOf = ({ x, y, width, height }: Box): Strip => ({
  x: x + width / 2,
  y: y + height / 2,
  width,
  height,
  angle: 0,
});

/** The point that is `along` the strip from its centre, and `below` its centre line. */
export function pointOn({ x, y, angle }: Strip, along: number, below = 0): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + along * cos - below * sin, y: y + along * sin + below * cos };
}

/** The inverse of `pointOn`. */
export function placeOn({ x, y, angle }: Strip, point: Point): { along: number; below: number } {
  const [cos, sin, dx, dy] = [Math.cos(angle), Math.sin(angle), point.x - x, point.y - y];
  return { along: dx * cos + dy * sin, below: dy * cos - dx * sin };
}

/** The smallest upright box that holds the strip. */
export function boxOf({ x, y, width, height, angle }: Strip): Box {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const [across, down] = [width * cos + height * sin, width * sin + height * cos];
  return { x: x - across / 2, y: y - down / 2, width: across, height: down };
}
