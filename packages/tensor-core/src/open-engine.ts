import type { EngineName } from "./backend.js";
import { Engine } from "./engine.js";
import { Machine } from "./simd/machine.js";
import { SimdBackend } from "./simd/simd-backend.js";
import type { FloatType } from "./tensor.js";
import { activeTfBackend, loadTf } from "./tfjs/load.js";
import { TfjsBackend } from "./tfjs/tfjs-backend.js";

export interface EngineOptions {
  /** Default `auto`: tfjs where its native backend is loaded and is faster for the job, and otherwise simd. */
  readonly engine?: "auto" | EngineName;
  /** The most threads that simd may use. Default: one for each core. It never changes a result. */
  readonly threads?: number;
}

export interface JobOptions extends EngineOptions {
  /** Default float64. tfjs computes in float32 whatever this says, and `auto` takes it only for float32. */
  readonly dtype?: FloatType;
  /** The shortest side among the job's main dense products, which `auto` goes by. Default 0. */
  readonly productSide?: number;
}

/** tfjs-node overtakes simd on dense products whose sides are all at least this long (docs/performance.md). */
const NATIVE_CROSSOVER = 512;

/** An engine for a long-lived user, who must `close` it. Prefer `withEngine`. */
export async function openEngine(options: JobOptions = {}): Promise<Engine> {
  const { engine = "auto", dtype, productSide = 0 } = options;
  if (!["auto", "simd", "tfjs"].includes(engine)) {
    throw new RangeError(`The engine must be "auto", "simd" or "tfjs", but is ${JSON.stringify(engine)}.`);
  }
  const nativeWins =
    dtype === "float32" && productSide >= NATIVE_CROSSOVER && activeTfBackend() === "tensorflow";
  if (engine === "tfjs" || (engine === "auto" && nativeWins))
    return new Engine(new TfjsBackend(await loadTf()));
  return openSimd(options);
}

/** Runs a job on an engine, and frees everything that it made, however it ends. */
export async function withEngine<Result>(
  options: JobOptions,
  job: (engine: Engine) => Result | Promise<Result>,
): Promise<Result> {
  const engine = await openEngine(options);
  try {
    return await job(engine);
  } finally {
    engine.close();
  }
}

/** As `withEngine`, for a synchronous job on simd. */
export function withSimd<Result>(
  options: Pick<JobOptions, "threads" | "dtype">,
  job: (engine: Engine) => Result,
): Result {
  const engine = openSimd(options);
  try {
    return job(engine);
  } finally {
    engine.close();
  }
}

function openSimd({ dtype = "float64", threads }: JobOptions): Engine {
  return new Engine(new SimdBackend(Machine.for(dtype, threads)));
}
