import { availableThreads } from "../src/index.js";
import { Pool } from "../src/simd/pool.js";

/**
 * The result of a run of `job` in which worker threads took part. Nobody waits for a worker, so the job is repeated
 * until one does. It throws if the job is too small to be shared. With one core, it only runs the job.
 */
export async function onThreads(job) {
  const { workersChunks } = Pool.shared().thread.job;
  for (const deadline = Date.now() + 20_000; Date.now() < deadline;) {
    const before = workersChunks();
    const result = await job();
    if (workersChunks() !== before || availableThreads() === 1) return result;
  }
  throw new Error("No worker thread took part in the job.");
}
