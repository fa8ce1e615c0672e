import { cp } from "node:fs/promises";
import { library } from "@tenfold/config/tsup";

export default library({
  entry: ["src/main.ts"],
  format: ["esm"],
  // The demo is not published, so its site travels inside this package.
  onSuccess: () => cp("../demo/dist", "dist/site", { recursive: true }),
});
