import { defineConfig } from "vite";
import { licences, noteBundled } from "./licences.ts";

// A chunk for each of the workers' libraries. That also moves the bundler's helpers out of a worker's entry,
// which Safari would run a second time if another chunk imported it.
const LIBRARIES = ["comlink", "tfjs-core", "tfjs-backend-cpu", "tfjs-backend-webgl", "tfjs-backend-webgpu"];
const groups = LIBRARIES.map((name) => ({ name, test: name }));

export default defineConfig({
  // Relative addresses let the site work from any path.
  base: "./",
  plugins: [noteBundled(), licences],
  // The classic format would fold the digits and TensorFlow.js into the worker, instead of fetching them on demand.
  worker: {
    format: "es",
    plugins: () => [noteBundled()],
    rolldownOptions: { output: { codeSplitting: { groups } } },
  },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1200, reportCompressedSize: false },
  optimizeDeps: { entries: ["index.html", "src/read/worker.ts", "src/learn/worker/index.ts"] },
  server: {
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
});
