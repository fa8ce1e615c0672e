import { library } from "@tenfold/config/tsup";

export default library({
  entry: ["src/index.ts", "src/internal.ts"],
  // It is an ES module only, which Node cannot `require` from 21 to 22.11. So the CommonJS build holds a copy.
  noExternal: [/^@exodus\/bytes/],
  esbuildOptions(options, { format }) {
    if (format === "esm") options.external = ["@exodus/bytes"];
    else options.platform = "neutral";
  },
});
