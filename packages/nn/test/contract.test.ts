import { classifierContract } from "../../classifier/test/contract.js";
import { fitNetwork } from "../src/index.js";

const network = (settings) => (X, y, options) =>
  fitNetwork(X, y, { hidden: [8], maxIterations: 20, ...settings, ...options });

classifierContract("a network on L-BFGS", network({}));
classifierContract(
  "a network on fmincg",
  network({ solver: "fmincg", activation: "sigmoid", output: "sigmoid" }),
  [3, 7],
);
classifierContract(
  "a network on Adam",
  network({ hidden: [8, 8], activation: "tanh", batch: 32, learningRate: 0.03, dropout: 0.1 }),
);
