// The command for an install from git: Tenfold's packages are inlined, and the root package lists the rest.
import root from "../../package.json" with { type: "json" };
import command from "./tsup.config.ts";

export default { ...command({}), noExternal: [/^@tenfold\//], external: Object.keys(root.dependencies) };
