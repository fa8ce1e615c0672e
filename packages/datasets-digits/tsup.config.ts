import { library } from "@tenfold/config/tsup";
import { cpSync, readdirSync } from "node:fs";

export default library({
  entry: ["src/index.ts", "src/node.ts"],
  shims: true,
  // Both formats load the same data modules, which are plain JavaScript. A copy for each would double the package.
  external: [/^\.\/generated\//],
  // Splitting would make `require` of each `import()`, and Node 21 to 22.11 cannot require those modules.
  splitting: false,
  async onSuccess() {
    for (const file of readdirSync("src/generated")) {
      cpSync(`src/generated/${file}`, `dist/generated/${file.replace(/\.ts$/, ".js")}`);
    }
  },
});
