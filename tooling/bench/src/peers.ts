import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Job, Result } from "./job.js";
import { CACHE, PEERS, ROOT } from "./places.js";
import { runJson } from "./processes.js";

/** The folders of install-peers.sh that each peer needs. The first holds its Python. */
const NEEDS = {
  NumPy: ["sklearn"],
  SciPy: ["sklearn"],
  pandas: ["sklearn"],
  "scikit-learn": ["sklearn"],
  PyTorch: ["torch"],
  PaddleOCR: ["torch", "paddle"],
};

export type PeerName = keyof typeof NEEDS;
export type Settings = Record<string, string | number>;

export const isInstalled = (peer: PeerName): boolean =>
  NEEDS[peer].every((folder) => existsSync(join(PEERS, folder)));

function ask<Answer>(peer: PeerName, job: Job, settings?: Settings): Answer {
  const request = JSON.stringify({ peer, job: { ...job, peers: PEERS }, settings });
  return runJson(join(PEERS, NEEDS[peer][0], "bin/python"), [
    "-B",
    join(ROOT, "tooling/bench/peers/peer.py"),
    request,
  ]);
}

/** The peer's fastest solver, precision, tolerance and thread count that are good enough. The search is cached. */
export function bestSettings(peer: PeerName, id: string, job: Job, retune: boolean): Settings {
  const path = join(CACHE, `${id}.${peer}.json`);
  if (retune || !existsSync(path)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(path, JSON.stringify(ask(peer, job)));
  }
  return JSON.parse(readFileSync(path, "utf8"));
}

/** Runs a job on a peer, in a fresh process. */
export function runPeer(peer: PeerName, job: Job, settings: Settings): Result {
  const started = performance.now();
  const result = ask<Result>(peer, job, settings);
  return job.wholeProcess ? { ...result, seconds: (performance.now() - started) / 1000 } : result;
}
