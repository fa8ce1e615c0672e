import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { globalSetup: "pack.ts", testTimeout: 600_000, hookTimeout: 600_000 },
});
