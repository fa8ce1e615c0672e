import type { Chance } from "../chance.js";
import type { Canvas, Pen } from "./canvas.js";

// Everything here is printed on the paper, with darkness relative to the writing's.

const WAVE = Float32Array.from({ length: 256 }, (_, i) => 0.5 + 0.5 * Math.cos((2 * Math.PI * i) / 256));
const RIDGE = WAVE.map((value) => value ** 3);

/** Prints a cheque's security pattern, a grid, rules, or nothing. */
export function printPaper(canvas: Canvas, chance: Chance): void {
  const kind = chance.weighted([
    [8, "plain"],
    [38, "security"],
    [23, "grid"],
    [7, "ruled"],
  ]);
  if (kind === "grid") grid(canvas, chance);
  if (kind === "security") {
    const strength = chance.scale(0.1, 0.5);
    if (chance.happens(0.2)) halftone(canvas, 0.8 * strength, chance);
    else waves(canvas, strength, chance);
    if (chance.happens(0.45)) waves(canvas, strength * chance.uniform(0.4, 0.9), chance);
    if (chance.happens(0.15)) band(canvas, chance);
  }
  if (kind === "ruled" || (kind === "security" && chance.happens(0.5))) {
    rule(
      canvas,
      canvas.height * (chance.happens(0.85) ? chance.uniform(0.75, 1) : chance.uniform(0.25, 0.75)),
      chance,
    );
    if (chance.happens(0.2)) rule(canvas, chance.uniform(0, 6), chance);
  }
}

function waves({ data, width, height }: Canvas, strength: number, chance: Chance): void {
  const period = chance.scale(2.2, 9);
  const angle = chance.happens(0.55) ? chance.spread(0.25) : chance.uniform(0, Math.PI);
  const [alongX, alongY] = [Math.sin(angle) / period, Math.cos(angle) / period];
  const swell = chance.happens(0.7) ? chance.uniform(0, 3) : 0;
  const frequency = chance.scale(0.02, 0.12);
  const ripple = chance.happens(0.3) ? chance.uniform(0, 0.3) : 0;
  const [phase, fan, bow] = [chance.uniform(0, 7), chance.spread(0.003), chance.spread(0.002)];
  const profile = period > 3.5 ? RIDGE : WAVE;
  for (let x = 0; x < width; x++) {
    const start = 1000 + alongX * x + swell * Math.sin(frequency * x + phase) + ripple * Math.sin(0.5 * x);
    const rate = alongY * (1 + fan * x);
    for (let y = 0; y < height; y++)
      data[y * width + x] += strength * profile[(256 * (start + y * (rate + (32 * bow * y) / height))) & 255];
  }
}

function halftone({ data, width, height }: Canvas, strength: number, chance: Chance): void {
  const [stepX, stepY] = [256 / chance.uniform(2.5, 7), 256 / chance.uniform(2.5, 7)];
  const twist = chance.spread(10);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const dot = WAVE[(stepX * x + twist * y) & 255] * WAVE[(stepY * y - twist * x) & 255];
      data[y * width + x] += strength * (1 - dot * (0.4 + chance.next()));
    }
  }
}

/** The edge of a tinted field. */
function band({ data, width }: Canvas, chance: Chance): void {
  const edge = width * (1 + chance.integer(chance.happens(0.7) ? 6 : 14));
  const tint = chance.uniform(0.1, 0.4);
  const [from, to] = chance.happens(0.6) ? [edge, data.length] : [0, data.length - edge];
  for (let i = from; i < to; i++) data[i] += tint;
}

function grid(canvas: Canvas, chance: Chance): void {
  const pen = { width: chance.uniform(0.6, 1.5), darkness: chance.uniform(0.2, 0.95) };
  const cell = chance.happens(0.88) ? chance.uniform(14, 30) : chance.uniform(7, 14);
  const tilt = chance.spread(0.025);
  const lean = chance.spread(0.025) - tilt;
  const vary = (): Pen => ({ ...pen, darkness: pen.darkness * chance.uniform(0.75, 1.1) });
  for (let x = chance.uniform(0, cell); x < canvas.width; x += cell)
    canvas.stroke([x, -1, x + lean * canvas.height, canvas.height + 1], vary());
  for (let y = chance.uniform(-cell, 0); y < canvas.height + 4; y += cell)
    canvas.stroke([0, y, canvas.width, y + tilt * canvas.width], vary());
}

function rule(canvas: Canvas, y: number, chance: Chance): void {
  const pen = {
    width: chance.uniform(0.7, 1.8),
    darkness: chance.uniform(0.25, y > 0.75 * canvas.height ? 1.1 : 0.7),
  };
  const slope = chance.spread(0.01);
  const dash = chance.happens(0.15) ? chance.uniform(3, 7) : canvas.width;
  const length = dash < canvas.width ? dash * chance.uniform(0.05, 0.6) : dash;
  for (let x = 0; x < canvas.width; x += dash)
    canvas.stroke([x, y + slope * x, x + length, y + slope * (x + length)], pen);
}
