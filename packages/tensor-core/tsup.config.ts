import { library } from "@tenfold/config/tsup";

export default library({ entry: ["src/index.ts", "src/kernels.ts"] });
