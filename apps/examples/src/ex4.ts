// Exercise 4, line by line: check backpropagation, then train a 400-25-10 network. Octave's lines are beside ours.
import { accuracy } from "@tenfold/classifier";
import { courseDigits } from "@tenfold/datasets-digits";
import { checkNNGradients, nnCostFunction, predict, randInitializeWeights } from "@tenfold/nn";
import { fmincg } from "@tenfold/optim-fmincg";
import { Tensor } from "@tenfold/tensor-core";

const [inputs, hidden, labels, lambda] = [400, 25, 10, 1];
const { X, y } = await courseDigits(); // load('ex4data1.mat')

console.log("Relative difference:", checkNNGradients(3).relativeDifference); // checkNNGradients(3)

// The last argument is a seed, so that every run is the same.
const thetas = [randInitializeWeights(inputs, hidden, 1), randInitializeWeights(hidden, labels, 2)];
const start = thetas.flatMap((Theta) => [...Theta.transpose().data]); // [Theta1(:); Theta2(:)]

// nn_params = fmincg(@(p) nnCostFunction(p, ...), initial_nn_params, optimset('MaxIter', 50))
// fitNetwork does this in one call, and faster, since it prepares X only once.
const { x } = await fmincg((p) => nnCostFunction(p, inputs, hidden, labels, X, y, lambda), start, {
  maxIterations: 50,
  onProgress({ iteration, cost }) {
    if (iteration % 10 === 0) console.log(`Iteration ${iteration}: cost ${cost.toFixed(4)}`);
  },
});

const split = hidden * (inputs + 1);
const Theta1 = Tensor.fromColumnMajor(x.slice(0, split), [hidden, inputs + 1]); // reshape(nn_params(1:split), ...)
const Theta2 = Tensor.fromColumnMajor(x.slice(split), [labels, hidden + 1]);
console.log("Training accuracy:", accuracy(y, predict(Theta1, Theta2, X)));
