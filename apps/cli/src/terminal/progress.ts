import { Presets, SingleBar } from "cli-progress";
import { printable } from "./text.js";

interface Progress {
  /** `total` replaces the one given at the start. */
  update(done: number, detail?: string, total?: number): void;
  /** Erases the bar. Call it in a `finally`, and before printing: the next `update` draws it again. */
  clear(): void;
}

/** A progress bar on standard error, drawn only where that is a terminal. */
export function progressBar(title: string, total: number): Progress {
  const bar = new SingleBar(
    {
      format: "{title} {bar} {status}",
      barsize: 20,
      clearOnComplete: true,
      emptyOnZero: true,
      linewrap: true,
    },
    Presets.shades_classic,
  );
  return {
    update(done, detail = "", newTotal = total) {
      const status = newTotal > 0 ? `${done}/${newTotal}  ${printable(detail)}` : "";
      const payload = { title: printable(title), status };
      if (!bar.isActive) bar.start(newTotal, done, payload);
      bar.setTotal(newTotal);
      bar.update(done, payload);
    },
    clear: () => bar.stop(),
  };
}
