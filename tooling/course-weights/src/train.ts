// Trains the weights that @tenfold/datasets-digits bundles. Run `npm run reference` afterwards.
import { evaluate, toThetas } from "@tenfold/classifier";
import { courseDigits } from "@tenfold/datasets-digits";
import { fitNetwork } from "@tenfold/nn";
import { writeFileSync } from "node:fs";

/** More would add to the package's size and nothing to its accuracy. */
const DECIMALS = 6;

const { X, y } = await courseDigits();
const fit = await fitNetwork(X, y, {
  hidden: [25],
  activation: "sigmoid",
  output: "sigmoid",
  solver: "fmincg",
  lambda: 3,
  maxIterations: 20_000,
  seed: 1,
});
if (fit.status !== "converged") throw new Error(fit.message);

toThetas(fit.model).forEach((theta, l) => {
  const rows = (theta.toArray() as number[][]).map((row) =>
    row.map((weight) => Number(weight.toFixed(DECIMALS))),
  );
  const file = new URL(`../../../packages/datasets-digits/weights/Theta${l + 1}.csv`, import.meta.url);
  writeFileSync(file, `${rows.join("\n")}\n`);
});
const { accuracy } = await evaluate(fit.model, X, y);
console.log(`Cost ${fit.cost} after ${fit.iterations} iterations; training accuracy ${accuracy}.`);
