// A worker thread's whole life. The build bundles this file into a string.
import { Job, SERIAL, SLEEPERS, type ThreadSetup } from "./job.js";

function serve(setup: ThreadSetup): never {
  const job = new Job(setup);
  for (;;) {
    const serial = Atomics.load(job.words, SERIAL);
    job.work();
    if (job.changesSoon(SERIAL, serial)) continue;
    Atomics.add(job.words, SLEEPERS, 1);
    Atomics.wait(job.words, SERIAL, serial);
    Atomics.sub(job.words, SLEEPERS, 1);
  }
}

const nodeThreads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
if (nodeThreads) serve(nodeThreads.workerData);
else self.onmessage = ({ data }) => serve(data);
