import { HEIGHT } from "../../../../packages/reader/src/recognise/input.js";
import type { LineImage } from "../../../../packages/reader/src/image/plane.js";
import { Chance } from "../chance.js";
import type { Canvas } from "./canvas.js";

const grain = new Chance(1);
const NOISE = Float32Array.from({ length: 1 << 16 }, () => grain.normal());

/** Lays the ink on the paper, and adds what a camera does: shading, blur and noise. */
export function photograph(
  ink: Canvas,
  paper: Canvas,
  look: { clean: boolean; noise: number },
  chance: Chance,
): LineImage {
  const { width } = ink;
  const { clean, noise } = look;
  const contrast = clean ? chance.uniform(0.7, 1) : chance.uniform(0.3, 0.95);
  const light = chance.uniform(130, 250);
  const [fallX, fallY] = clean
    ? [0, 0]
    : [chance.spread(0.12 * contrast) / width, chance.spread(0.06 * contrast) / HEIGHT];
  const shadow = !clean && chance.happens(0.08) ? chance.uniform(0.1, 0.45) * contrast : 0;
  const [edge, edgeLean, sharpness] = [
    chance.uniform(0, width),
    chance.spread(1),
    chance.pick([-1, 1]) * chance.scale(0.04, 0.4),
  ];
  const speckle = clean ? 0 : chance.uniform(0, 0.16);
  const data = new Float32Array(HEIGHT * width);
  let at = chance.integer(NOISE.length);
  for (let y = 0, i = 0; y < HEIGHT; y++) {
    for (let x = 0; x < width; x++, i++) {
      const shade = shadow && shadow * Math.max(0, Math.min(1, sharpness * (x - edge + edgeLean * y)));
      const random = NOISE[at++ & 0xffff];
      const written = 1 - contrast * ink.data[i] * (1 + speckle * random);
      data[i] =
        light *
        (1 + fallX * x + fallY * y - shade) *
        (1 - contrast * (paper.data[i] + noise * random)) *
        written;
    }
  }
  const softness = chance.happens(0.2) ? chance.uniform(0.2, 0.33) : chance.uniform(0.02, 0.22);
  for (let pass = chance.happens(0.08) ? 2 : 1; pass > 0; pass--) blur(data, width, softness);
  const sensor = clean ? 0 : light * contrast * chance.uniform(0, 0.03);
  for (let i = 0; i < data.length; i++)
    data[i] = Math.max(0, Math.min(255, data[i] + sensor * NOISE[at++ & 0xffff]));
  return { data, width, height: HEIGHT };
}

/** Gives `share` of each pixel to each of its neighbours, along the rows and then the columns. */
function blur(data: Float32Array, width: number, share: number): void {
  for (let y = 0; y < HEIGHT; y++) smooth(data, y * width, 1, width, share);
  for (let x = 0; x < width; x++) smooth(data, x, width, HEIGHT, share);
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
