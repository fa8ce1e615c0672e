import { Option, type Command } from "commander";
import {
  addColumnOptions,
  addReadingOptions,
  decimal,
  engine,
  force,
  json,
  label,
  seed,
  share,
  threads,
  threshold,
  wholeNumber,
} from "../options.js";

const MAX_UNITS = 16_384;

const lambda = decimal((value) => value >= 0, "a number, 0 or more, or cv");

export function addTrainOptions(train: Command): void {
  addReadingOptions(addColumnOptions(train.optionsGroup("Data:").addOption(label)))
    .option("--test <data>", "data to measure accuracy on")
    .option("--test-label <column>", "the test data's label, where --label does not find it")
    .addOption(
      new Option("--cv [folds]", "measure accuracy by cross-validation")
        .preset("5")
        .argParser(wholeNumber(2, 1000)),
    )

    .optionsGroup("Model:")
    .addOption(
      new Option("--model <kind>", "logistic regression, or a network (default: softmax)").choices([
        "softmax",
        "ova",
        "mlp",
      ]),
    )
    .option("--lambda <value>", "the penalty λ, or cv to choose it by cross-validation", (text) =>
      text === "cv" ? text : lambda(text),
    )
    .addOption(
      new Option(
        "--scale <kind>",
        "whether a table's numbers are standardised for the penalty (default: standard)",
      ).choices(["standard", "none"]),
    )
    .option(
      "--l1-ratio <share>",
      "how much of the penalty is L1, which sets weights to 0 (default: 0)",
      share,
    )
    .addOption(threshold)
    .option("--balanced", "give every class the same total weight")
    .addOption(new Option("--solver <name>", "the optimiser").choices(["lbfgs", "fmincg", "adam"]))
    .option("--max-iterations <count>", "stop lbfgs or fmincg after this many", wholeNumber(1))
    .addOption(seed)

    .optionsGroup("Networks:")
    .option("--hidden <sizes>", "units in each hidden layer, such as 128,64", (text) =>
      text.split(",").map(wholeNumber(1, MAX_UNITS)),
    )
    .addOption(new Option("--activation <name>", "of the hidden units").choices(["relu", "tanh", "sigmoid"]))
    .addOption(new Option("--output <name>", "of the output units").choices(["softmax", "sigmoid"]))
    .option("--epochs <count>", "Adam's passes over the data", wholeNumber(1))
    .option("--batch <rows>", "rows in each of Adam's steps", wholeNumber(1))
    .option(
      "--learning-rate <value>",
      "Adam's step size",
      decimal((value) => value > 0, "a number above 0"),
    )
    .option(
      "--dropout <rate>",
      "the share of hidden units to drop",
      decimal((rate) => rate >= 0 && rate < 1, "a number from 0 to below 1"),
    )
    .option("--early-stopping", "hold out some rows, and stop when they stop improving")

    .optionsGroup("Options:")
    .option("--out <model>", "the .safetensors file to save the model in")
    .addOption(force)
    .addOption(json)
    .addOption(engine)
    .addOption(threads);
}
