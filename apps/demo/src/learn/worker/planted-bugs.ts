import { checkGradient, type GradientCheck } from "@tenfold/gradcheck";
import { nnCostFunction } from "@tenfold/nn";
import { Tensor, withSimd, type Matrix } from "@tenfold/tensor-core";
import { SHAPES, type Bug } from "../bugs.js";

const [INPUTS, UNITS, M] = [3, 4, 5];
const SPLIT = UNITS * (INPUTS + 1);

// As in the course, sines stand in for random numbers.
const sines = (count: number): Float64Array => new Float64Array(count).map((_, i) => Math.sin(i + 1));
const START = sines(SPLIT + UNITS * (UNITS + 1));
const X = Tensor.fromColumnMajor(sines(M * INPUTS), [M, INPUTS]);
const y = [2, 3, 4, 1, 2];
const Y = y.map((label) => [1, 2, 3, 4].map((k) => Number(k === label)));

/** Backpropagation with the given bugs in it. Examples are rows here, so a layer is its Θ transposed. */
function backpropagate(theta: Float64Array, lambda: number, bugs: readonly Bug[]): Float64Array {
  return withSimd({ threads: 1 }, (e) => {
    const [layer1, layer2] = [theta.subarray(0, SPLIT), theta.subarray(SPLIT)].map((values) => ({
      b: e.matrix(values.subarray(0, UNITS)),
      W: e.matrix(new Tensor(values.subarray(UNITS), [values.length / UNITS - 1, UNITS])),
    }));
    const A1 = e.matrix(X);
    const A2 = e.activate("sigmoid", e.matmul(A1, layer1.W, { bias: layer1.b }));
    const A3 = e.activate("sigmoid", e.matmul(A2, layer2.W, { bias: layer2.b }));

    const D3 = e.addScaled(A3, -1, e.matrix(Y));
    const upstream = e.matmul(D3, layer2.W, { transposeB: !bugs.includes("transpose") });
    const D2 = bugs.includes("slope") ? upstream : e.activationGradient("sigmoid", A2, upstream);

    const onWeights = bugs.includes("penalty") ? 0 : lambda;
    const onIntercept = bugs.includes("intercept") ? lambda : 0;
    const sums = ({ b, W }: typeof layer1, A: Matrix, D: Matrix): number[] => [
      ...e.read(e.addScaled(e.columnSums(D), onIntercept, b)).data,
      ...e.read(e.addScaled(e.matmul(A, D, { transposeA: true }), onWeights, W)).data,
    ];
    return Float64Array.from([...sums(layer1, A1, D2), ...sums(layer2, A2, D3)], (sum) => sum / M);
  });
}

/** Checks that gradient against the true cost. */
export function checkWithBugs(lambda: number, bugs: readonly Bug[]): GradientCheck {
  const cost = (theta: Float64Array): number =>
    nnCostFunction(theta, INPUTS, UNITS, UNITS, X, y, lambda).cost;
  const objective = (theta: Float64Array): { cost: number; gradient: Float64Array } => ({
    cost: cost(theta),
    gradient: backpropagate(theta, lambda, bugs),
  });
  return checkGradient(objective, START, { cost, names: SHAPES });
}
