// Compares linalg with ml-matrix and NumPy. From the repository's root:
//   node tooling/bench/dist/linalg.js [--python PATH] [--sizes 4,50,400,1500] [--only speed|residuals]
import { parseArgs } from "node:util";
import { findNumpy, mlMatrix, tenfold } from "./contenders.js";
import { compareResiduals } from "./residuals.js";
import { compareSpeed } from "./speed.js";

const { values: options } = parseArgs({
  options: {
    python: { type: "string", default: "python3" },
    sizes: { type: "string", default: "4,50,400,1500" },
    only: { type: "string" },
  },
});

const figure = (value?: number): string =>
  value === undefined ? "missing" : `${Number(value.toPrecision(3))}`;
const ratio = (a?: number, b?: number): string =>
  a === undefined || !b ? "" : `${Number((a / b).toPrecision(2))}×`;

function printTable(rows: readonly string[][]): void {
  const widths = rows[0].map((_, j) => Math.max(...rows.map((row) => row[j].length)));
  for (const row of rows)
    console.log(
      row
        .map((cell, j) => cell.padEnd(widths[j]))
        .join("  ")
        .trimEnd(),
    );
  console.log();
}

const numpy = findNumpy(options.python);
if (!numpy) console.log(`${options.python} has no NumPy. Name a Python that has with --python.\n`);

if (options.only !== "residuals") {
  const timings = compareSpeed({ tenfold, mlMatrix, numpy }, options.sizes.split(",").map(Number));
  printTable([
    ["median ms", "n", "Tenfold", "ml-matrix", "NumPy", "ml-matrix ÷ Tenfold", "NumPy ÷ Tenfold"],
    ...timings.map(({ operation, n, milliseconds: ms }) => [
      operation,
      `${n}`,
      ...[ms.tenfold, ms.mlMatrix, ms.numpy].map(figure),
      ratio(ms.mlMatrix, ms.tenfold),
      ratio(ms.numpy, ms.tenfold),
    ]),
  ]);
}

if (options.only !== "speed") {
  const residual = (value?: number): string => value?.toExponential(1) ?? "refused";
  printTable([
    ["matrix", "residual", "Tenfold", "NumPy", "Tenfold ÷ NumPy"],
    ...(await compareResiduals(tenfold, numpy)).map((row) => [
      row.matrix,
      row.measure,
      residual(row.tenfold),
      numpy ? residual(row.numpy) : "missing",
      ratio(row.tenfold, row.numpy),
    ]),
  ]);
}
