import { join } from "node:path";
import { fileURLToPath } from "node:url";

// This file runs from tooling/bench/dist.
export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const CACHE = join(ROOT, ".cache/bench");
export const PEERS = process.env.TENFOLD_PEERS ?? join(ROOT, ".cache/peers");
