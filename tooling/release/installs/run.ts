import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";

// A user's shell has neither this checkout's programs nor the settings of the npm that runs these tests.
const inherited = /^(npm_(package|lifecycle)_|npm_config_(local_prefix|workspace)|NODE_PATH$|NODE_ENV$)/;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
};

/** Runs a program in a folder, and gives its standard output. A failure throws with all that it printed. */
export async function run(cwd, program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 28 }).catch(
    (error) => {
      throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
    },
  );
  return stdout;
}
