import { fstatSync, writeFileSync } from "node:fs";
import { EXIT, reasonOf } from "../exit.js";
import { note } from "./output.js";

/** Decides what follows when standard output or error fails. A command that saves files always goes on to its end. */
export function watchStreams(savesFiles: () => boolean): void {
  const { stdout, stderr } = process;
  // Node takes a short write to a file, as a full disk gives, for a whole one.
  if (fstatSync(stdout.fd).isFile()) {
    stdout._write = (chunk, _, done) => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  }
  stderr.on("error", () => undefined);
  stdout.on("error", () => undefined);
  stdout.once("error", (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, closes the pipe: that is no failure.
    if (error.code !== "EPIPE") {
      note(`tenfold: The output is incomplete: ${reasonOf(error)}.`);
      process.on("exit", () => (process.exitCode ||= EXIT.failed));
    }
    if (!savesFiles()) process.exit();
  });
}
