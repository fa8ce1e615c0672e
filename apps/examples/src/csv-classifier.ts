// A classifier from a table: cross-validate it, train it, save it and use it. Arguments: [TABLE.csv] [MODEL_OUT]
import { crossValidate, saveModel } from "@tenfold/classifier";
import { readCsv } from "@tenfold/datafiles";
import { fitLogistic } from "@tenfold/logreg";
import { readFile, writeFile } from "node:fs/promises";

const [table = new URL("../data/fruit.csv", import.meta.url), out] = process.argv.slice(2);
const { X, y, encoding, notes } = await readCsv(await readFile(table));
for (const note of notes) console.log(note);

const heldOut = await crossValidate((rows, labels) => fitLogistic(rows, labels), X, y);
console.log("Cross-validated accuracy:", heldOut.accuracy);

const { model } = await fitLogistic(X, y);
console.log("Prediction for the first row:", ...model.predict(X.selectRows([0])));

// With its table's encoding, the model works with `tenfold predict` too. "wx" never overwrites a file.
if (out) await writeFile(out, saveModel(model.with({ input: { table: encoding } })), { flag: "wx" });
