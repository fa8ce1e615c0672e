import { library } from "@tenfold/config/tsup";

export default library({
  entry: { main: "src/main.ts", contender: "src/contender.ts", linalg: "src/linalg/main.ts" },
  format: ["esm"],
});
