// Exercises 3 and 4 from their formulas, in Tensor arithmetic. Only the minimiser and the gradient check are ready-made.
import { courseDigits } from "@tenfold/datasets-digits";
import { assertGradient } from "@tenfold/gradcheck";
import { fmincg } from "@tenfold/optim-fmincg";
import { Random, Tensor, toTensor } from "@tenfold/tensor-core";

type Evaluation = { cost: number; gradient: Tensor };

const sigmoid = (z: Tensor): Tensor => z.neg().exp().add(1).pow(-1);
const oneMinus = (a: Tensor): Tensor => a.neg().add(1);
const withOnes = (A: Tensor): Tensor => Tensor.ones([A.rows, 1]).concat(A, 1);

/** The parameters with 0 for the intercepts in their first row, which are not penalised. */
const penalised = (theta: Tensor): Tensor => theta.slice(0, 1).mul(0).concat(theta.slice(1));

/** −Σ y·ln h + (1 − y)·ln(1 − h). Each y is 0 or 1, so one logarithm serves, and 0·ln 0 never arises. */
const crossEntropy = (h: Tensor, y: Tensor): number =>
  -y
    .mul(h)
    .add(oneMinus(y).mul(oneMinus(h)))
    .log()
    .sum();

/** Exercise 3: J = (cross-entropy + λ/2·‖w‖²)/m, and ∇J = (Xᵀ(h − y) + λw)/m. */
function logisticCost(theta: Tensor, X: Tensor, y: Tensor, lambda: number): Evaluation {
  const m = X.rows;
  const h = sigmoid(X.matmul(theta));
  const w = penalised(theta);
  return {
    cost: (crossEntropy(h, y) + (lambda / 2) * w.pow(2).sum()) / m,
    gradient: X.T.matmul(h.sub(y)).add(w.mul(lambda)).div(m),
  };
}

/** Exercise 4's forward pass. The parameters are the two layers' matrices, one after the other, with a column a unit. */
function forward(
  parameters: Tensor,
  X: Tensor,
  hidden: number,
): Record<"Theta1" | "Theta2" | "a" | "h", Tensor> {
  const split = X.columns * hidden;
  const Theta1 = parameters.slice(0, split).reshape([X.columns, hidden]);
  const Theta2 = parameters.slice(split).reshape([hidden + 1, 10]);
  const a = sigmoid(X.matmul(Theta1));
  return { Theta1, Theta2, a, h: sigmoid(withOnes(a).matmul(Theta2)) };
}

/** Exercise 4: the same J, with δ₃ = h − Y and δ₂ = δ₃·W₂ᵀ ∘ a ∘ (1 − a) carried back through the layers. */
function networkCost(parameters: Tensor, X: Tensor, Y: Tensor, hidden: number, lambda: number): Evaluation {
  const m = X.rows;
  const { Theta1, Theta2, a, h } = forward(parameters, X, hidden);
  const unroll = (A: Tensor, B: Tensor): Tensor => toTensor(A.data).concat(B.data);
  const w = unroll(penalised(Theta1), penalised(Theta2));
  const delta3 = h.sub(Y);
  const delta2 = delta3.matmul(Theta2.slice(1).T).mul(a).mul(oneMinus(a));
  return {
    cost: (crossEntropy(h, Y) + (lambda / 2) * w.pow(2).sum()) / m,
    gradient: unroll(X.T.matmul(delta2), withOnes(a).T.matmul(delta3)).add(w.mul(lambda)).div(m),
  };
}

const digits = await courseDigits();
const X = withOnes(digits.X);
const y = toTensor(digits.y);
const Y = y.reshape([X.rows, 1]).eq([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]); // A column for each label.
const accuracy = (scores: Tensor): number => scores.argmax(1).add(1).eq(y).mean();

// The course's small test of the cost function.
const smallX = withOnes(toTensor([1, 2, 3, 4, 5].map((i) => [i, i + 5, i + 10])).div(10));
const smallCost = (theta: Tensor): Evaluation => logisticCost(theta, smallX, toTensor([1, 0, 1, 0, 1]), 3);
const smallTheta = toTensor([-2, -1, 1, 2]);
const { cost, gradient } = smallCost(smallTheta);
console.log(`Cost: ${cost.toFixed(6)}\nGradient: ${gradient}`);
assertGradient(smallCost, smallTheta);

let allTheta: Tensor = Tensor.zeros([X.columns, 0]);
for (let label = 1; label <= 10; label++) {
  const isLabel = y.eq(label);
  const { x } = await fmincg((theta) => logisticCost(theta, X, isLabel, 0.1), Tensor.zeros([X.columns]), {
    maxIterations: 50,
  });
  allTheta = allTheta.concat(x.reshape([X.columns, 1]), 1);
}
console.log("One-vs-all accuracy:", accuracy(X.matmul(allTheta)));

const random = new Random(1);
const randomStart = (inputs: number, hidden: number): Tensor =>
  Tensor.zeros([inputs * hidden + (hidden + 1) * 10]).map(() => random.uniform(-0.12, 0.12));

const smallY = Y.selectRows([0, 500, 1000, 1500, 2000]);
const check = assertGradient((p) => networkCost(p, smallX, smallY, 5, 3), randomStart(smallX.columns, 5));
console.log("Relative difference:", check.relativeDifference);

const { x } = await fmincg((p) => networkCost(p, X, Y, 25, 1), randomStart(X.columns, 25), {
  maxIterations: 50,
});
console.log("Network accuracy:", accuracy(forward(x, X, 25).h));
