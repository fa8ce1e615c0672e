// A worker thread's whole life. The build bundles this file into a string.
import { Thread, type ThreadSetup } from "./thread.js";

let thread: Thread;

/** The first message is the thread's setup, and each later one a module of kernels. */
function receive(message: ThreadSetup | WebAssembly.Module): void {
  if (message instanceof WebAssembly.Module) thread.load(message);
  else thread = new Thread(message);
  for (;;) {
    try {
      if (!thread.job.serve(thread.setup.index)) return;
    } catch {
      thread.job.abandon();
    }
  }
}

const parent = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
if (parent) parent.on("message", receive);
else self.onmessage = ({ data }) => receive(data);
