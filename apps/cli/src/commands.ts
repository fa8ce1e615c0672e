import type { Command } from "commander";

interface CommandModule {
  /** Takes the command's arguments, then its options. */
  run(...parameters: never[]): Promise<void> | void;
}

/** Declares every command. A command's code is loaded only when it runs, which keeps start-up quick. */
export function addCommands(program: Command): void {
  const add = (name: string, description: string, load: () => Promise<CommandModule>): Command =>
    program
      .command(name)
      .description(description)
      .action(async (...parameters) => (await load()).run(...(parameters as never[])));
}
