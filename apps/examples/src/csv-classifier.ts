// A classifier from a table: cross-validate it, train it, save it and use it. Arguments: [TABLE.csv] [MODEL_OUT]
import { readData } from "@tenfold/loader";
import { crossValidateTable, trainTable } from "@tenfold/tabular";
import { readFile, writeFile } from "node:fs/promises";

const [path = new URL("../data/fruit.csv", import.meta.url), out] = process.argv.slice(2);
const { table, X, notes } = await readData(await readFile(path));
if (!table) throw new Error("The file holds arrays or pictures, not a table.");
for (const note of notes) console.log(note);

const heldOut = await crossValidateTable(table);
console.log("Cross-validated accuracy:", heldOut.accuracy);

const { model } = await trainTable(table);
console.log("Prediction for the first row:", ...model.classifier.predict(X.selectRows([0])));

// The file works with `tenfold predict` too. "wx" never overwrites one.
if (out) await writeFile(out, model.save(), { flag: "wx" });
