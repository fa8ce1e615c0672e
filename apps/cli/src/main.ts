import { Command, CommanderError } from "commander";
import { version } from "../package.json";
import { addCommands } from "./commands.js";
import { EXIT, UsageError } from "./exit.js";
import { watchStreams } from "./terminal/streams.js";
import { printable } from "./terminal/text.js";

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.wrongCall;
  } else if (error instanceof Error && error.name === "AbortError") {
    console.error("Stopped.");
    process.exitCode = EXIT.interrupted;
  } else {
    const message = error instanceof Error ? error.message : String(error);
    console.error(
      process.env.TENFOLD_DEBUG ? error : `tenfold: ${message.split("\n").map(printable).join("\n")}`,
    );
    process.exitCode = error instanceof UsageError ? EXIT.wrongCall : EXIT.failed;
  }
}

const program = new Command("tenfold")
  .description("Exact, fast classic machine learning, and a reader of handwritten numbers.")
  .version(version)
  .showHelpAfterError("Add --help for usage.")
  .exitOverride();
addCommands(program);
watchStreams(() => program.commands.some((command) => command.opts().out ?? command.opts().annotate));
await program.parseAsync().catch(fail);
