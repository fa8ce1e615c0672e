import { Argument, Option, type Command } from "commander";
import {
  addColumnOptions,
  addReadingOptions,
  columns,
  engine,
  force,
  json,
  label,
  regularExpression,
  seed,
  threads,
  threshold,
  wholeNumber,
} from "./options.js";
import { addTrainOptions } from "./train/options.js";

const DATA = "a data file, or course for the bundled digits";
const MODEL = "a saved model, a .mat file of weights, or course for the bundled weights";

interface CommandModule {
  /** Takes the command's arguments, then its options. */
  run(...parameters: never[]): Promise<void> | void;
}

/** Declares every command. A command's code is loaded only when it runs, which keeps start-up quick. */
export function addCommands(program: Command): void {
  const add = (name: string, description: string, load: () => Promise<CommandModule>): Command =>
    program
      .command(name)
      .description(description)
      .action(async (...parameters) => (await load()).run(...(parameters as never[])));

  add("course", "run the course's exercises, checkpoint by checkpoint", () => import("./commands/course.js"))
    .addArgument(new Argument("[exercise]", "run only this one").choices(["ex3", "ex3-nn", "ex4"]))
    .option("--data <file>", "examples to use in place of the bundled digits")
    .option("--weights <file>", "a .mat file of Theta1 and Theta2, in place of the bundled weights")
    .addOption(label)
    .addOption(seed)
    .addOption(json)
    .addOption(engine)
    .addOption(threads);

  add(
    "show",
    "draw a data set's pictures, and what a model makes of them",
    () => import("./commands/show.js"),
  )
    .argument("<data>", DATA)
    .option("--model <model>", MODEL)
    .option("--count <number>", "how many pictures to draw", wholeNumber(1, 10_000))
    .addOption(
      new Option("--components <number>", "draw this many principal components")
        .argParser(wholeNumber(1))
        .conflicts(["model", "count"]),
    )
    .option("--out <file.png>", "write a PNG")
    .addOption(force)
    .addOption(label)
    .addOption(seed)
    .addOption(engine)
    .addOption(threads);

  const inspect = add(
    "inspect",
    "list what a data or model file holds",
    () => import("./commands/inspect.js"),
  )
    .argument("<file>", `a saved model, ${DATA}`)
    .addOption(label);
  addReadingOptions(addColumnOptions(inspect)).addOption(json);

  addTrainOptions(
    add("train", "fit a classifier", () => import("./commands/train.js")).argument("<data>", DATA),
  );

  addReadingOptions(add("evaluate", "score a model on labelled data", () => import("./commands/evaluate.js")))
    .argument("<model>", MODEL)
    .argument("<data>", DATA)
    .addOption(threshold)
    .addOption(label)
    .addOption(json)
    .addOption(engine)
    .addOption(threads);

  addReadingOptions(
    add("predict", "print a model's prediction for each row, as CSV", () => import("./commands/predict.js")),
  )
    .argument("<model>", MODEL)
    .argument("<data>", DATA)
    .option("--probabilities", "add each class's probability")
    .addOption(columns("--keep", "columns to copy beside the predictions, such as identifiers"))
    .addOption(threshold)
    .addOption(label)
    .addOption(json)
    .addOption(engine)
    .addOption(threads);

  addReadingOptions(add("explain", "show what a model has learnt", () => import("./commands/explain.js")))
    .argument("<model>", MODEL)
    .argument("[data]", "the training data, for standard errors; for a network, any labelled data")
    .option("--count <number>", "how many features to show", wholeNumber(1), 30)
    .addOption(label)
    .addOption(seed)
    .addOption(json)
    .addOption(threads);

  add(
    "export",
    "write a model for ONNX, Octave, MATLAB or TensorFlow.js",
    () => import("./commands/export.js"),
  )
    .argument("<model>", MODEL)
    .requiredOption("--out <file>", "an .onnx, a .mat, a .json for TensorFlow.js, or a .safetensors file")
    .addOption(threshold)
    .option("--centre", "for TensorFlow.js: take each row less the export's centres, as timestamps need")
    .addOption(force);

  add("read", "read the handwritten numbers in photos and scans", () => import("./commands/read.js"))
    .argument("<images...>", "JPEG, PNG, WebP or TIFF files of up to 120 megapixels, or folders of them")
    .addOption(
      new Option("--digits <count>", "how many digits each number has")
        .argParser(wholeNumber(1, 100))
        .conflicts("fields"),
    )
    .addOption(
      new Option("--pattern <expression>", "a regular expression that each number matches")
        .argParser(regularExpression)
        .conflicts("fields"),
    )
    .option("--fields <form.json>", "read a form's named regions, and print a CSV row for each scan")
    .option("--annotate <folder or file>", "draw what was read on a copy of each image")
    .addOption(force)
    .addOption(json)
    .addOption(engine)
    .addOption(threads);

  add("demo", "serve the browser demo on this computer", () => import("./commands/demo.js")).option(
    "--port <number>",
    "the port to listen on (default: 4010, or any free one if that is busy)",
    wholeNumber(0, 65_535),
  );
}
