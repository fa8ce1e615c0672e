// A worker thread's whole life. The build bundles this file into a string.
import { instantiate, type ThreadSetup } from "./job.js";

function live(setup: ThreadSetup): never {
  const { serve, abandon } = instantiate(setup);
  for (;;) {
    try {
      serve(setup.thread);
    } catch {
      abandon();
    }
  }
}

const nodeThreads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
if (nodeThreads) live(nodeThreads.workerData);
else self.onmessage = ({ data }) => live(data);
