// Each case is a fresh process on the built packages, since a process starts its memory and threads once.
import { node } from "@tenfold/config/testing";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { cpuQuota } from "../src/platform/linux-limits.js";

const cwd = import.meta.dirname;

/** A script that reports 64 cores, runs `before`, then `job`, and prints its result and the count of workers. */
const script = (before, job = "product(400, 20)") => `
  const threads = require("node:worker_threads");
  const { Worker } = threads;
  let workers = 0;
  threads.Worker = function (source, options) { workers++; return start(source, options); };
  let start = (source, options) => new Worker(source, options);
  require("node:os").availableParallelism = () => 64;
  ${before};
  const { availableThreads, Tensor, withSimd } = require("@tenfold/tensor-core");
  const product = (n, times) => withSimd({}, (e) => {
    const A = e.matrix(new Tensor(new Float64Array(n * n).fill(1), [n, n]));
    return Array.from({ length: times }, () => e.tidy(() => e.dot(e.matmul(A, A), A))).at(-1);
  });
  let result;
  try { result = ${job}; } catch (error) { result = error.message; }
  setTimeout(() => console.log(JSON.stringify({ result, workers })), 200);`;

const parsed = ({ stdout, stderr }) => ({ ...JSON.parse(stdout), stderr });
const run = async (code, ...flags) => parsed(await node([...flags, "--eval", code], cwd));

describe.concurrent("a job carries on", () => {
  const right = { result: 400 ** 3, stderr: "" };

  test("when a worker's constructor throws", async () => {
    expect(await run(script(`start = () => { throw new Error("no"); }`))).toEqual({ ...right, workers: 1 });
  });

  test("when a worker cannot be given the memory", async () => {
    const before = `Worker.prototype.postMessage = () => { throw new Error("no"); }`;
    expect(await run(script(before))).toEqual({ ...right, workers: 1 });
  });

  test("when workers fail after they start", async () => {
    const before = `start = (_, options) => new Worker("throw new Error('late')", options)`;
    expect(await run(script(before))).toMatchObject(right);
  });

  test("under Node's permissions", async () => {
    const flag = process.allowedNodeEnvironmentFlags.has("--permission")
      ? "--permission"
      : "--experimental-permission";
    const code = script("", "[product(400, 20), availableThreads()]");
    expect(await run(code, flag, "--allow-fs-read=*", "--no-warnings")).toEqual({
      result: [400 ** 3, 1],
      workers: 0,
      stderr: "",
    });
  });

  test("in a smaller memory, whose size it states when it runs out", async () => {
    const before = `WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct(Memory, [options]) {
      if (options.maximum >= 32768) throw new RangeError("Out of memory");
      return new Memory(options);
    } })`;
    expect(await run(script(before))).toMatchObject(right);
    const { result } = await run(script(before, "withSimd({}, (e) => e.zeros(2 ** 14, 2 ** 14))"));
    expect(result).toMatch("more than the simd engine's 1 GiB: 2 GiB on top of");
  });
});

describe.concurrent("the error names what is lacking", () => {
  test("WebAssembly", async () => {
    expect((await run(script("delete globalThis.WebAssembly"))).result).toMatch(
      /needs WebAssembly.*--jitless/,
    );
  });

  test("SIMD", async () => {
    const before = `WebAssembly.Module = function () { throw new WebAssembly.CompileError("SIMD unsupported"); }`;
    expect((await run(script(before))).result).toMatch(/SIMD cannot run here.*SSE4\.1/);
  });

  test("memory that was reserved and then not given", async () => {
    const before = `WebAssembly.Memory.prototype.grow = () => { throw new RangeError("no"); }`;
    expect((await run(script(before))).result).toMatch("more than this system will give");
  });
});

describe.runIf(process.platform === "linux" && process.arch === "x64").concurrent("under ulimit -v", () => {
  const limited = async (...flags) => {
    const args = [
      "-c",
      'ulimit -v 4000000; exec "$@"',
      "sh",
      process.execPath,
      ...flags,
      "--eval",
      script(""),
    ];
    return parsed(await promisify(execFile)("sh", args, { cwd }));
  };

  test("the error names the remedy", async () => {
    expect((await limited()).result).toMatch(/too little address space.*--disable-wasm-trap-handler/);
  });

  test("the remedy works, and no worker aborts the process", async () => {
    expect((await limited("--disable-wasm-trap-handler")).result).toBe(400 ** 3);
  });
});

describe.concurrent("threads start as the work earns them", () => {
  /** A clock on which every chunk takes this long. */
  const clock = (milliseconds) => `let now = 0; performance.now = () => (now += ${milliseconds})`;

  test("a short job gets one worker", async () => {
    expect((await run(script(clock(0.01)))).workers).toBeLessThanOrEqual(1);
  });

  test.skipIf(cpuQuota() < 4)(
    "a long job gets one thread for each chunk of its calls, and no more",
    async () => {
      const job = `withSimd({}, (e) => { const A = e.zeros(4, 16384); for (let i = 0; i < 500; i++) e.dot(A, A); })`;
      expect((await run(script(clock(100), job))).workers).toBe(3);
    },
  );

  test.skipIf(cpuQuota() < 4)("so does a single long call", async () => {
    const job = "withSimd({ threads: 4 }, (e) => e.matmul(e.zeros(1500, 100), e.zeros(100, 1500)).rows)";
    expect((await run(script(clock(100), job))).workers).toBe(3);
  });
});

test("availableThreads needs no WebAssembly", async () => {
  const { result } = await run(script("delete globalThis.WebAssembly", "availableThreads()"));
  expect(result).toBe(Math.min(64, Math.ceil(cpuQuota())));
});

test.runIf(process.platform === "linux")("availableThreads rounds a container's CPU limit up", async () => {
  const before = `const fs = require("node:fs"), { readFileSync } = fs;
    const files = { "/proc/self/cgroup": "0::/", "/sys/fs/cgroup/cpu.max": "250000 100000" };
    fs.readFileSync = (path, ...rest) => files[path] ?? readFileSync(path, ...rest)`;
  expect((await run(script(before, "availableThreads()"))).result).toBe(3);
});
