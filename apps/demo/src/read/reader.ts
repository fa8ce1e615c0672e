import type { Remote } from "comlink";
import { connect } from "../ui/connect.js";
import type { ReadApi } from "./worker.js";

let started: Remote<ReadApi> | undefined;

/** The worker that reads. The first call starts it, and it fetches the network's weights. */
export function reader(): Remote<ReadApi> {
  return (started ??= connect<ReadApi>(
    new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
  ));
}
