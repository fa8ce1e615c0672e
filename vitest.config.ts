import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: {
    // Tests run on the packages' source. Only those that start the command line need a build.
    alias: [
      { find: /^@tenfold\/(?!config)([^/]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@tenfold\/(?!config)([^/]+)\/(\w+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    include: ["{packages,apps,tooling}/*/test/**/*.test.ts"],
    setupFiles: ["tooling/config/testing/setup.ts"],
    silent: "passed-only",
    // The default leaves a core free, which on a small machine is half of them.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
