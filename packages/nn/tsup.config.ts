import { library } from "@tenfold/config/tsup";

export default library();
