import { on } from "node:events";
import { clearScreenDown, emitKeypressEvents, moveCursor, type Key } from "node:readline";
import { EXIT } from "../exit.js";
import { paint, print } from "../terminal/output.js";

/** Shows one frame at a time, in place, until the user quits. Input and output must be a terminal. */
export async function stepThrough(frames: number, draw: (index: number) => string[]): Promise<void> {
  const { stdin, stdout } = process;
  let [index, height] = [0, 0];
  const redraw = (): void => {
    const lines = [...draw(index), "", paint("dim", "space: next   ←: back   q: quit")];
    moveCursor(stdout, 0, -height);
    clearScreenDown(stdout);
    // With wrapping off, a frame takes as many rows as it has lines, however narrow the terminal.
    print(`\x1b[?7l${lines.join("\n")}\x1b[?7h`);
    height = lines.length;
  };

  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  try {
    redraw();
    for await (const event of on(stdin, "keypress", { close: ["end"] })) {
      const { name = "", ctrl } = event[1] as Key;
      // In raw mode, Ctrl-C arrives as a key.
      if (ctrl && name === "c") process.exitCode = EXIT.interrupted;
      if (ctrl ? name === "c" || name === "d" : name === "q" || name === "escape") return;
      index = (index + (["left", "up", "backspace"].includes(name) ? frames - 1 : 1)) % frames;
      redraw();
    }
  } finally {
    stdin.setRawMode(false);
    stdin.pause();
  }
}
