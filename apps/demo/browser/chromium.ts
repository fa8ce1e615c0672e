import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1200, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Starts the browser that CHROMIUM names, or else the `chromium` on PATH. */
export function launch(args = []) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath)
    throw new Error("There is no chromium on PATH. Install it, or set CHROMIUM to a browser.");
  return chromium.launch({ executablePath, args: ["--disable-quic", ...args] });
}
