import { library } from "@tenfold/config/tsup";

export default library({
  entry: ["src/index.ts", "src/internal.ts"],
  // These are ES modules only, which Node cannot `require` from 21 to 22.11. So the CommonJS build holds copies.
  noExternal: [/^@exodus\/bytes/, /^hyparquet/],
  esbuildOptions(options, { format }) {
    if (format === "esm") options.external = ["@exodus/bytes", "hyparquet", "hyparquet-compressors"];
    else
      Object.assign(options, {
        platform: "neutral",
        conditions: ["browser"],
        mainFields: ["module", "main"],
      });
  },
});
