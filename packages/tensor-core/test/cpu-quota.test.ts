import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cpuQuota } from "../src/platform/linux-limits.js";

const version1 = (group, quota) => ({
  [`cpu${group}/cpu.cfs_quota_us`]: `${quota}\n`,
  [`cpu${group}/cpu.cfs_period_us`]: "100000\n",
});

test.runIf(process.platform === "linux").each([
  ["v2, in a container", "0::/", { "cpu.max": "150000 100000\n" }, 1.5],
  ["v2, with no limit", "0::/", { "cpu.max": "max 100000\n" }, Infinity],
  ["v2, on an ancestor", "0::/a/b", { "a/cpu.max": "50000 25000\n", "a/b/cpu.max": "800000 100000\n" }, 2],
  ["v2, on another group", "0::/a", { "b/cpu.max": "100000 100000\n" }, Infinity],
  [
    "v1, on the host",
    "5:cpuset:/b\n4:cpu,cpuacct:/a\n0::/",
    { ...version1("", -1), ...version1("/a", 300000), ...version1("/b", 1000) },
    3,
  ],
  [
    "v1, in a container that sees its group as the top",
    "4:cpuacct,cpu:/docker/f00",
    version1("", 50000),
    0.5,
  ],
  ["v1, with no limit", "1:cpu:/", version1("", -1), Infinity],
  ["missing files", "0::/a", {}, Infinity],
  ["damaged files", "0::/", { "cpu.max": "100000" }, Infinity],
])("the CPU quota: %s", (_, groups, files, expected) => {
  const root = mkdtempSync(join(tmpdir(), "tenfold-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  write("proc/self/cgroup", `${groups}\n`);
  for (const [path, text] of Object.entries(files)) write(`sys/fs/cgroup/${path}`, text);
  expect(cpuQuota(root)).toBe(expected);
});
