// npm run bench -- [GROUP or ID …] [--runs N] [--retune] [--no-peers]
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Result } from "./job.js";
import { bestSettings, isInstalled, runPeer } from "./peers.js";
import { runTenfold, withBusyCore } from "./processes.js";
import { describe, HEADER, isGoodEnough, median, tableRow } from "./report.js";
import { WORKLOADS, type Workload } from "./workloads.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "5" },
    retune: { type: "boolean", default: false },
    "no-peers": { type: "boolean" },
  },
});
const runs = Number(values.runs);
const wanted = positionals.length > 0 ? positionals : ["headline"];
const names = new Set(["all", ...WORKLOADS.flatMap(({ group, id }) => [group, id])]);
if (!(runs >= 1) || wanted.some((name) => !names.has(name))) {
  console.error(
    `Usage: npm run bench -- [NAME …] [--runs N] [--retune] [--no-peers]\nNames: ${[...names].join(", ")}`,
  );
  process.exit(2);
}

async function measure({ id, title, peers: allPeers, busy, job: makeJob }: Workload): Promise<string[]> {
  const job = await makeJob();
  if (!job) return [tableRow(title, "missing: set TENFOLD_TEST_DATA", "", "", "")];
  const peers = values["no-peers"] ? [] : allPeers;
  const rivals = peers
    .filter(isInstalled)
    .map((peer) => ({ peer, settings: bestSettings(peer, id, job, values.retune), results: [] as Result[] }));
  const results: Result[] = [];
  // Contenders take turns, so that a drift in the machine's speed falls on all of them.
  for (let run = 0; run < runs; run++) {
    results.push(busy ? withBusyCore(() => runTenfold(job)) : runTenfold(job));
    for (const rival of rivals) rival.results.push(runPeer(rival.peer, job, rival.settings));
  }
  const ours = median(results);
  if (!isGoodEnough(ours, job)) process.exitCode = 1;
  const cells = peers.map((peer) => {
    const rival = rivals.find((candidate) => candidate.peer === peer);
    if (!rival) return [`${peer}: missing`, "", ""];
    const theirs = median(rival.results);
    const settings = Object.entries(rival.settings).map(([name, value]) => `${name} ${value}`);
    return [
      `${peer}: ${describe(theirs, job)}`,
      `${(theirs.seconds / ours.seconds).toFixed(1)}×`,
      settings.join(", "),
    ];
  });
  return (cells.length > 0 ? cells : [["", "", ""]]).map((rest, i) =>
    tableRow(...(i === 0 ? [title, describe(ours, job)] : ["", ""]), ...rest),
  );
}

console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}. Medians of ${runs} fresh processes.\n`,
);
console.log(HEADER);
for (const workload of WORKLOADS) {
  // The engines' rows need tfjs-node, without which they take minutes.
  const names = [workload.id, workload.group, workload.group !== "engines" && "all"];
  if (wanted.some((name) => names.includes(name))) console.log((await measure(workload)).join("\n"));
}
