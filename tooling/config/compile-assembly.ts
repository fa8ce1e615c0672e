// Compiles a package's AssemblyScript: `tsx compile-assembly.ts TARGET…`, in the package's folder. Each target becomes
// src/generated/TARGET.ts, with its binary inline, so that no bundler has a file to find.
// A function under the comment `// @inline` is always inlined, which specialises it for constant arguments. It is a
// comment because TypeScript's tools do not parse decorators on functions.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import asc from "assemblyscript/asc";
import { buildSync } from "esbuild";
import { MAX_PAGES } from "../../packages/tensor-core/src/simd/layout.js";

const SHARED_MEMORY = `--enable simd,threads --disableWarning 201
  --importMemory --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory ${MAX_PAGES}`;
const FLOAT_TYPES = { float64: "f64", float32: "f32" };
const SIGNATURE = /^export function (\w+)(<T>)?\(([^)]*)\): (\w+)/gm;

const isCore = basename(process.cwd()) === "tensor-core";
const core = isCore ? "." : "../tensor-core";

/** The module that the lines of `entry` export, in base 64 and as text. */
async function compile(entry: string[], flags: string): Promise<{ binary: string; text: string }> {
  const written: Record<string, string | Uint8Array> = {};
  const { error } = await asc.main(
    `entry.ts -o binary.wasm -t text.wat -O3 --noAssert --runtime stub ${flags}`.split(/\s+/),
    {
      stderr: process.stderr,
      readFile(path) {
        if (path === "entry.ts") return entry.join("\n");
        return existsSync(path) ? readFileSync(path, "utf8").replaceAll("// @inline", "@inline") : null;
      },
      writeFile: (path, contents) => void (written[path] = contents),
    },
  );
  if (error) throw error;
  return { binary: Buffer.from(written["binary.wasm"]).toString("base64"), text: `${written["text.wat"]}` };
}

/** Reads argument `index` of a call (see tensor-core's src/simd/layout.ts), which three other numbers precede. */
const argument = (type: string, index: number): string =>
  /^(f64|T)$/.test(type)
    ? `<${type}>load<f64>(call, ${8 * (3 + index)})`
    : `<${type}>load<i32>(call, CALL_INTEGERS + ${4 * (3 + index)})`;

/**
 * Each function that assembly/kernels/*.ts exports, as a `KernelModule` for the shared memory. It is exported for each
 * float type, which any `<T>` stands for: as `float64_NAME` for JavaScript and, if it opens with a range, as
 * `range_float64_NAME` for tensor-core's assembly/job.ts.
 */
async function kernels(): Promise<string> {
  const entry = [
    `export { setScratch } from "${core}/assembly/scratch";`,
    `import { CALL_INTEGERS } from "${core}/src/simd/layout";`,
  ];
  const members: string[] = [];
  for (const file of readdirSync("assembly/kernels").sort()) {
    const source = readFileSync(`assembly/kernels/${file}`, "utf8");
    for (const [, name, generic = "", list, result] of source.matchAll(SIGNATURE)) {
      const parameters = list.replace(/\/\/.*/g, "").match(/\w+: \w+/g) ?? [];
      const [names, types] = [0, 1].map((part) => parameters.map((parameter) => parameter.split(": ")[part]));
      const takesRange = types[0] === "i32" && types[1] === "i32" && result === "void";
      entry.push(`import { ${name} } from "./assembly/kernels/${basename(file, ".ts")}";`);
      for (const [dtype, type] of Object.entries(FLOAT_TYPES)) {
        const direct = `export function ${dtype}_${name}(${parameters}): ${result} {
          ${result === "void" ? "" : "return"} ${name}${generic}(${names}); }`;
        const ranged = `export function range_${dtype}_${name}(from: i32, to: i32, call: usize): void {
          ${name}${generic}(${["from", "to", ...types.slice(2).map(argument)]}); }`;
        entry.push((takesRange ? direct + ranged : direct).replace(/\bT\b/g, type));
      }
      const typed = names.map((parameter) => `${parameter}: number`).join(", ");
      members.push(`  ${name}(${typed}): ${result === "void" ? "void" : "number"};`);
    }
  }
  const { binary, text } = await compile(entry, SHARED_MEMORY);
  if (!isCore && /^\s*\(data /m.test(text)) {
    throw new Error(
      "These kernels have static data (an array, a string, a function as a value, or the tables of Math.exp or " +
        "Math.log), which would overwrite tensor-core's in the shared memory. Pass such data in by its address.",
    );
  }
  return `import type { KernelModule } from "${isCore ? "../simd/kernel-module.js" : "@tenfold/tensor-core/kernels"}";
export interface Kernels {\n${members.join("\n")}\n}
export const KERNELS: KernelModule<Kernels> = { binary: "${binary}" };`;
}

/** What tensor-core's threads run: assembly/job.ts, and a worker's script. */
async function threads(): Promise<string> {
  const { binary } = await compile(['export * from "./assembly/job";'], `${SHARED_MEMORY} --importTable`);
  const worker = buildSync({ entryPoints: ["src/simd/worker.ts"], bundle: true, minify: true, write: false });
  return `export const JOB: string = "${binary}";
export const WORKER_SOURCE: string = ${JSON.stringify(worker.outputFiles[0].text)};`;
}

/** What assembly/index.ts exports, as a module with a memory of its own. */
async function passes(): Promise<string> {
  const flags = "--enable simd --uncheckedBehavior always --use abort=";
  const { binary, text } = await compile(['export * from "./assembly/index";'], flags);
  const names = [...text.matchAll(/\(export ("\w+") \(func/g)].map(([, name]) => name);
  return `export type PassName = ${names.join(" | ")};
export const BINARY: string = "${binary}";`;
}

const TARGETS: Record<string, () => Promise<string>> = { kernels, threads, passes };

mkdirSync("src/generated", { recursive: true });
for (const target of process.argv.slice(2)) {
  const path = `src/generated/${target}`;
  writeFileSync(`${path}.tmp`, `// Generated by compile-assembly.ts.\n${await TARGETS[target]()}\n`);
  renameSync(`${path}.tmp`, `${path}.ts`);
}
