import { statSync } from "node:fs";
import { join } from "node:path";
import { checkPlace } from "../check-output.js";
import { UsageError } from "../exit.js";
import type { ImageFile } from "./list-images.js";

/** Where each image's drawing goes: `target` is a folder, or for one image it may be a file. */
export function nameDrawings(images: readonly ImageFile[], target: string): string[] {
  if (/\.(png|jpe?g|webp)$/i.test(target)) {
    if (images.length > 1) throw new UsageError("With several images, --annotate takes a folder.");
    checkPlace(target, [images[0].path]);
    return [target];
  }
  if (statSync(target, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new UsageError(
      `--annotate takes a folder, or a .png, .jpg or .webp file, but ${target} is neither.`,
    );
  }
  const uses = new Map<string, number>();
  return images.map(({ name }) => {
    const use = (uses.get(name.toLowerCase()) ?? 0) + 1;
    uses.set(name.toLowerCase(), use);
    return join(target, `${name}${use > 1 ? `.${use}` : ""}.read.jpg`);
  });
}
