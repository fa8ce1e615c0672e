import { join } from "node:path";
import { categories, course, dense, mixedTable, mnist, mnistFile } from "./data-sets.js";
import type { DataFiles, Job } from "./job.js";
import type { PeerName } from "./peers.js";
import { runTenfold } from "./processes.js";

export interface Workload {
  readonly id: string;
  readonly group: "headline" | "shapes" | "tables" | "uses" | "files" | "scaling" | "engines";
  readonly title: string;
  readonly peers: readonly PeerName[];
  /** Whether another process keeps one core busy. */
  readonly busy?: boolean;
  /** Undefined where its data is missing. */
  job(): Promise<Job | undefined>;
}

type Plan = Pick<Workload, "peers" | "job">;

const plan = (peers: readonly PeerName[], job: Job, data?: () => Promise<DataFiles>): Plan => ({
  peers,
  job: async () => ({ ...job, data: await data?.() }),
});

/** To 1e-4 of the optimum. Where none is published, a far tighter fit of ours stands in, which peers must then reach too. */
const logistic = (data: () => Promise<DataFiles>, settings: Partial<Job> = {}, optimum?: number): Plan => ({
  peers: ["scikit-learn"],
  async job() {
    const job: Job = { task: "logistic", model: "softmax", lambda: 1, ...settings, data: await data() };
    return {
      ...job,
      maxCost:
        (1 + 1e-4) * (optimum ?? runTenfold({ ...job, tolerance: job.l1Ratio ? 1e-7 : 1e-10 }).cost ?? NaN),
    };
  },
});

const network = (hidden: number[], batch: number, data: () => Promise<DataFiles>): Plan =>
  plan(["scikit-learn", "PyTorch"], { task: "network", hidden, batch, epochs: 3 }, data);

const ex3 = plan(["SciPy"], { task: "ex3", minAccuracy: 0.945 }, course);
const ex4 = plan(["SciPy"], { task: "ex4", minAccuracy: 0.935 }, course);
const ova = logistic(course, { model: "ova", lambda: 0.1 }, 0.416138684602);
const softmax = logistic(() => mnist("train"), {}, 0.2321176952);
const mlp: Plan = {
  peers: ["scikit-learn", "PyTorch"],
  job: async () => ({
    task: "network",
    hidden: [128],
    batch: 128,
    epochs: 10,
    minAccuracy: 0.975,
    data: await mnist("train"),
    test: await mnist("test"),
  }),
};
const cheques = (settings: Partial<Job> = {}): Plan => ({
  peers: ["PaddleOCR"],
  async job() {
    const folder = process.env.TENFOLD_TEST_DATA;
    return folder
      ? { task: "read", path: join(folder, "handwriting/evaluate/cheques"), ...settings }
      : undefined;
  },
});

const row = (group: Workload["group"], id: string, title: string, work: Plan): Workload => ({
  group,
  id,
  title,
  ...work,
});
const busy = (id: string, work: Plan): Workload => ({
  ...row("scaling", `busy-${id}`, `${id}, with one core busy`, work),
  peers: [],
  busy: true,
});

export const WORKLOADS: readonly Workload[] = [
  row("headline", "ex3", "ex3: 50 CG iterations a class, float64", ex3),
  row("headline", "ex4", "ex4: 50 CG iterations, float64", ex4),
  row("headline", "ova", "One-vs-all on the course's digits, λ = 0.1", ova),
  row("headline", "softmax", "Softmax on MNIST, λ = 1", softmax),
  row("headline", "mlp", "784-128-10 on MNIST, Adam, 10 epochs", mlp),
  row("headline", "read", "Reading 400 cheque fields", cheques()),
  row(
    "headline",
    "read-process",
    "The same, with the peer's start counted too",
    cheques({ wholeProcess: true }),
  ),
  row("headline", "read-many", "The same fields ten times over", cheques({ passes: 10 })),

  row(
    "shapes",
    "binary",
    "Logistic, dense 50,000×200, 2 classes",
    logistic(() => dense(50_000, 200, 2)),
  ),
  row(
    "shapes",
    "ten",
    "Logistic, dense 50,000×200, 10 classes",
    logistic(() => dense(50_000, 200, 10)),
  ),
  row(
    "shapes",
    "hundred",
    "Logistic, dense 20,000×100, 100 classes",
    logistic(() => dense(20_000, 100, 100)),
  ),
  row(
    "shapes",
    "tall",
    "Logistic, tall 1,000,000×20, 2 classes",
    logistic(() => dense(1_000_000, 20, 2)),
  ),
  row(
    "shapes",
    "wide",
    "Logistic, wide 500×20,000, 2 classes",
    logistic(() => dense(500, 20_000, 2)),
  ),
  row(
    "shapes",
    "tiny",
    "Logistic, tiny 150×4, 3 classes",
    logistic(() => dense(150, 4, 3)),
  ),
  row(
    "shapes",
    "deep-network",
    "200-64-64-64-64-64-10, dense, batch 128",
    network([64, 64, 64, 64, 64], 128, () => dense(50_000, 200, 10)),
  ),
  row(
    "shapes",
    "wide-network",
    "100-1024-1024-100, dense, batch 512",
    network([1024, 1024], 512, () => dense(20_000, 100, 100)),
  ),

  row(
    "tables",
    "categories",
    "Logistic, 200,000 rows of 3,895 sparse categories",
    logistic(() => categories(200_000)),
  ),
  row(
    "tables",
    "sparse-lasso",
    "The same, with the lasso at λ = 5",
    logistic(() => categories(200_000), { lambda: 5, l1Ratio: 1 }),
  ),
  row(
    "tables",
    "dense-net",
    "Elastic net at λ = 100, dense 50,000×200, 2 classes",
    logistic(() => dense(50_000, 200, 2), { lambda: 100, l1Ratio: 0.5 }),
  ),
  ...[1000, 100_000].map((rows) =>
    row(
      "tables",
      `table-${rows}`,
      `\`train --cv\` on ${rows.toLocaleString("en")} mixed rows of CSV, whole process`,
      {
        peers: ["scikit-learn"],
        async job() {
          const job: Job = { task: "table", path: await mixedTable(rows), wholeProcess: true };
          // The two sides' folds differ, so the peer may fall short by a standard error.
          return { ...job, minAccuracy: (runTenfold(job).accuracy ?? NaN) - 0.5 / Math.sqrt(rows) };
        },
      },
    ),
  ),
  row("tables", "million-table", "`train` on 1,000,000 mixed rows of CSV, whole process", {
    peers: [],
    job: async () => ({ task: "command", arguments: ["train", await mixedTable(1_000_000), "--json"] }),
  }),

  row(
    "uses",
    "one-row",
    "Predicting one row, 400-25-10",
    plan(["scikit-learn"], { task: "predict", hidden: [25], rows: 1 }, course),
  ),
  row(
    "uses",
    "million-rows",
    "Predicting 1,000,000 rows, 20-25-2",
    plan(["scikit-learn"], { task: "predict", hidden: [25], rows: 1_000_000 }, () => dense(1_000_000, 20, 2)),
  ),
  row(
    "uses",
    "cross-validation",
    "Choosing λ by 5-fold cross-validation, course digits",
    plan(["scikit-learn"], { task: "cv" }, course),
  ),
  row(
    "uses",
    "gradcheck",
    "Checking a 400-5-10 gradient on 50 rows",
    plan(["SciPy"], { task: "gradient", hidden: [5], rows: 50 }, course),
  ),
  row(
    "uses",
    "help",
    "`tenfold --help`, whole process",
    plan([], { task: "command", arguments: ["--help"] }),
  ),
  row(
    "uses",
    "course",
    "`tenfold course`, whole process",
    plan([], { task: "command", arguments: ["course"] }),
  ),
  row(
    "uses",
    "train",
    "`tenfold train course`, whole process",
    plan([], { task: "command", arguments: ["train", "course", "--json"] }),
  ),

  ...(["csv", "mat", "npy", "idx"] as const).map((format) =>
    row("files", format, `Loading MNIST from .${format}`, {
      peers: [format === "csv" ? "pandas" : format === "mat" ? "SciPy" : "NumPy"],
      job: async () => ({ task: "file", path: await mnistFile(format) }),
    }),
  ),

  ...[50_000, 500_000].map((rows) =>
    row("scaling", `rows-${rows}`, `Logistic, dense ${rows.toLocaleString("en")}×100, 10 classes`, {
      ...logistic(() => dense(rows, 100, 10)),
      peers: [],
    }),
  ),
  busy("ex4", ex4),
  busy("softmax", softmax),
  busy("mlp", mlp),

  ...[128, 256, 512, 1024].flatMap((side) =>
    (["simd", "tfjs"] as const).map((engine) =>
      row(
        "engines",
        `${engine}-${side}`,
        `Two layers of ${side}, batch ${side}, on ${engine}`,
        plan([], { task: "network", hidden: [side, side], batch: side, epochs: 1, engine }, () =>
          dense(20_000, 100, 100),
        ),
      ),
    ),
  ),
];
