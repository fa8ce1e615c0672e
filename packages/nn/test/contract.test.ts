import { vi } from "vitest";
import { classifierContract } from "../../classifier/test/contract.js";
import { fitNetwork } from "../src/index.js";

// The defaults for tables take no limit on their epochs, and the contract needs only a few.
vi.mock("../src/table-settings.js", async (importOriginal) => {
  const original = await importOriginal();
  const tableSettings = (X) => ({ ...original.tableSettings(X), maxIterations: X.rows > 1000 ? 1 : 6 });
  return { ...original, tableSettings };
});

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
classifierContract("the default for tables", (X, y, options) =>
  fitNetwork(X, y, { ...options, maxIterations: undefined }),
);
