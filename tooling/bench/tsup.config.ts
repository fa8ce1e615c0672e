import { library } from "@tenfold/config/tsup";

export default library({ entry: ["src/main.ts", "src/contender.ts"], format: ["esm"] });
