// The limits that Linux sets on this process. Each is Infinity where there is none, and on other systems.
import { node } from "./node.js";

/** Empty if the file is missing, or Node's permissions hide it. */
function read(path: string): string {
  try {
    return node?.platform === "linux" ? node.getBuiltinModule("node:fs").readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}

/**
 * The cores' worth of time that control groups allow, which Node 20 overlooks. A group's ancestors limit it too, and
 * a container may see its own group as the top one. `root` is the folder that holds `proc` and `sys`.
 */
export function cpuQuota(root = ""): number {
  const groups = read(`${root}/proc/self/cgroup`);
  const least = (line: RegExp, quotaAndPeriod: (group: string) => string[]): number => {
    const parts = line.exec(groups)?.[1].split("/") ?? [];
    const quotas = parts.map((_, i) => {
      const [quota, period] = quotaAndPeriod(parts.slice(0, i + 1).join("/")).map(Number);
      return quota > 0 && period > 0 ? quota / period : Infinity;
    });
    return Math.min(...quotas);
  };
  const version2 = least(/^0::(.*)/m, (group) => read(`${root}/sys/fs/cgroup${group}/cpu.max`).split(" "));
  const version1 = least(/^\d+:(?:\w+,)*cpu(?:,\w+)*:(.*)/m, (group) =>
    ["quota", "period"].map((name) => read(`${root}/sys/fs/cgroup/cpu${group}/cpu.cfs_${name}_us`)),
  );
  return Math.min(version1, version2);
}

/** The bytes of address space that `ulimit -v` still allows. */
export function spareAddressSpace(): number {
  const limit = /^Max address space +(\d+)/m.exec(read("/proc/self/limits"));
  if (!limit) return Infinity;
  return Number(limit[1]) - 1024 * Number(/^VmSize:\s+(\d+)/m.exec(read("/proc/self/status"))?.[1] ?? 0);
}
