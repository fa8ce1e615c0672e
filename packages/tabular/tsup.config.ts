import { library } from "@tenfold/config/tsup";

export default library({ entry: ["src/index.ts", "src/internal.ts"] });
