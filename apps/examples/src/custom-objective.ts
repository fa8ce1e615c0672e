// An objective of your own: fit a cooling curve, T(t) = room + gap·e^(−rate·t), by least squares.
import { assertGradient } from "@tenfold/gradcheck";
import { fmincg, type Evaluation } from "@tenfold/optim-fmincg";

// Readings of a cup that starts at 90° in a room of 20°, every five minutes, to a tenth of a degree.
const readings = [90, 62.5, 45.8, 35.6, 29.5, 25.7, 23.5, 22.1, 21.3];

function squaredError([room, gap, rate]: Float64Array): Evaluation {
  const gradient = new Float64Array(3);
  let cost = 0;
  readings.forEach((temperature, i) => {
    const minutes = 5 * i;
    const decay = Math.exp(-rate * minutes);
    const error = room + gap * decay - temperature;
    cost += error ** 2 / 2;
    gradient[0] += error;
    gradient[1] += error * decay;
    gradient[2] -= error * gap * minutes * decay;
  });
  return { cost, gradient };
}

const guess = [15, 60, 0.2];

// Break a line of the gradient above, and this names the parameter whose slope is wrong.
assertGradient(squaredError, guess, { names: ["room", "gap", "rate"] });

const { x, status, iterations } = await fmincg(squaredError, guess, { maxIterations: 1000 });
const [room, gap, rate] = x;
console.log(`${status} after ${iterations} iterations`);
console.log(`T(t) = ${room.toFixed(1)} + ${gap.toFixed(1)}·e^(−${rate.toFixed(3)}·t)`);
