import type { LineImage } from "../../../../packages/reader/src/image/plane.js";
import { Chance } from "../chance.js";
import type { Canvas } from "./canvas.js";

const grain = new Chance(1);
const NOISE = Float32Array.from({ length: 1 << 16 }, () => grain.normal());

export interface Camera {
  /** The share of the light that full ink takes away. */
  contrast: number;
  /** Whether the light is even and the sensor silent. */
  clean: boolean;
  /** The paper's grain, relative to the ink. */
  noise: number;
  /** Blotches of a few pixels, from fibres or compression, as a share of the light. */
  mottle: number;
  /** Whether the result is thresholded to black and white. */
  binary?: boolean;
}

/** Lays the ink on the paper, and adds what a camera does: shading, blur and noise. */
export function photograph(ink: Canvas, paper: Canvas, camera: Camera, chance: Chance): LineImage {
  const { width, height } = ink;
  const { clean, noise, contrast, mottle, binary } = camera;
  const light = chance.uniform(110, 255);
  const data = new Float32Array(height * width).fill(light);
  if (!clean && !binary) shade(data, ink, contrast, chance);
  const speckle = clean ? 0 : chance.uniform(0, 0.16);
  let at = chance.integer(NOISE.length);
  for (let i = 0; i < data.length; i++) {
    const random = NOISE[at++ & 0xffff];
    const written = 1 - contrast * ink.data[i] * (1 + speckle * random);
    data[i] *= Math.max(0.04, 1 - contrast * (paper.data[i] + noise * random)) * written;
  }
  if (binary) {
    // A steep ramp, as the threshold was taken at a finer scale than this.
    const level = light * (1 - contrast * chance.uniform(0.18, 0.5));
    for (let i = 0; i < data.length; i++)
      data[i] = 255 * Math.max(0, Math.min(1, 0.5 + (2.5 * (data[i] - level)) / (light * contrast)));
  }
  const softness = !binary && chance.happens(0.25) ? chance.uniform(0.2, 0.33) : chance.uniform(0.02, 0.2);
  for (let pass = !binary && chance.happens(0.12) ? 2 : 1; pass > 0; pass--) blur(data, width, softness);
  const sensor = clean || binary ? 0 : light * contrast * chance.uniform(0, 0.03);
  for (let i = 0; i < data.length; i++)
    data[i] = Math.max(0, Math.min(255, data[i] + sensor * NOISE[at++ & 0xffff]));
  if (mottle > 0 && !binary) addMottle(data, width, mottle * (light + 30), chance);
  return { data, width, height };
}

/** Noise on a coarser grid, interpolated. It is as strong in the dark as in the light, as a sensor's is. */
function addMottle(data: Float32Array, width: number, levels: number, chance: Chance): void {
  const stepX = 1 / chance.scale(1.2, 8);
  const stepY = Math.min(0.9, stepX * chance.scale(0.5, 2));
  const [origin, stride] = [chance.integer(NOISE.length), Math.ceil(width * stepX) + 2];
  for (let y = 0, i = 0; i < data.length; y++) {
    const row = origin + Math.floor(y * stepY) * stride;
    const down = (y * stepY) % 1;
    for (let x = 0; x < width; x++, i++) {
      const column = Math.floor(x * stepX);
      const at = row + column;
      const across = x * stepX - column;
      const upper = NOISE[at & 0xffff] * (1 - across) + NOISE[(at + 1) & 0xffff] * across;
      const lower = NOISE[(at + stride) & 0xffff] * (1 - across) + NOISE[(at + stride + 1) & 0xffff] * across;
      data[i] = Math.max(0, Math.min(255, Math.round(data[i] + levels * (upper + down * (lower - upper)))));
    }
  }
}

/** Light that falls off across the page, and perhaps a shadow: an edge or a band, straight or curved. */
function shade(light: Float32Array, { width, height }: Canvas, contrast: number, chance: Chance): void {
  const [fallX, fallY] = [chance.spread(0.12 * contrast) / width, chance.spread(0.06 * contrast) / height];
  const depth = chance.happens(0.13) ? chance.uniform(0.1, 0.7) * Math.min(0.9, 1.3 * contrast) : 0;
  const [edge, lean, bend] = [chance.uniform(0, width), chance.spread(0.7), chance.spread(0.002)];
  const sharpness = chance.scale(0.04, 0.8);
  const half = chance.happens(0.5) ? chance.uniform(4, 18) : 4 * width;
  const middle = half > 18 ? edge + chance.pick([-half, half]) : edge;
  for (let y = 0, i = 0; y < height; y++) {
    const centre = middle + (y - height / 2) * (lean + bend * (y - height / 2));
    for (let x = 0; x < width; x++, i++) {
      const shadow = depth && depth * Math.max(0, Math.min(1, sharpness * (half - Math.abs(x - centre))));
      light[i] *= (1 + fallX * x + fallY * y) * (1 - shadow);
    }
  }
}

/** Gives `share` of each pixel to each of its neighbours, along the rows and then the columns. */
function blur(data: Float32Array, width: number, share: number): void {
  const height = data.length / width;
  for (let y = 0; y < height; y++) smooth(data, y * width, 1, width, share);
  for (let x = 0; x < width; x++) smooth(data, x, width, height, share);
}

function smooth(data: Float32Array, start: number, step: number, count: number, share: number): void {
  const last = start + (count - 1) * step;
  let before = data[start];
  for (let i = start; i <= last; i += step) {
    const here = data[i];
    data[i] = here + share * (before + data[i < last ? i + step : i] - 2 * here);
    before = here;
  }
}
