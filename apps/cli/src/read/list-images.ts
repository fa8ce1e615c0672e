import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { note } from "../terminal/output.js";

export interface ImageFile {
  path: string;
  /** Its path within the folder that was named, or else its own name. */
  name: string;
}

// The last few cannot be read. They are listed so that a folder's iPhone photos are reported, and not passed over.
const IMAGE = /\.(jpe?g|jpe|jfif|png|webp|tiff?|hei[cf]|avif|gif|bmp|pdf)$/i;
/** What `--annotate` leaves in a folder. */
const DRAWING = /\.read(\.page\d+)?\.jpg$/;

/** The named files, and the images in and below the named folders. A missing file is left for the reading to report. */
export function listImages(paths: readonly string[]): ImageFile[] {
  return paths.flatMap((path) => {
    if (!statusOf(path)?.isDirectory()) return [{ path, name: basename(path) }];
    const found = walk({ path, name: "" }, new Set());
    return found.length > 0 ? found : [{ path, name: "" }];
  });
}

function statusOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Links are followed. `seen` has the real paths of the folders walked so far, the named one first. */
function walk(folder: ImageFile, seen: Set<string>): ImageFile[] {
  let entries: Dirent[];
  try {
    const real = join(realpathSync(folder.path), sep);
    const [top] = seen;
    if (seen.has(real) || top?.startsWith(real)) {
      note(`${folder.path}: Passed over, since it leads to images that are already listed.`);
      return [];
    }
    seen.add(real);
    entries = readdirSync(folder.path, { withFileTypes: true });
  } catch {
    return [folder];
  }
  return entries
    .filter(({ name }) => !name.startsWith("."))
    .map((entry) => ({ entry, key: sortKey(entry.name) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .flatMap(({ entry }) => {
      const file = { path: join(folder.path, entry.name), name: join(folder.name, entry.name) };
      const target = entry.isSymbolicLink() ? statusOf(file.path) : entry;
      if (target?.isDirectory()) return walk(file, seen);
      if (IMAGE.test(entry.name)) return DRAWING.test(entry.name) ? [] : [file];
      if (!target) note(`${file.path}: Passed over, since it is a link that leads nowhere.`);
      return [];
    });
}

/** Puts scan2 before scan10, in the same order under every locale. */
const sortKey = (name: string): string =>
  `${name.toLowerCase().replace(/\d+/g, (run) => run.padStart(20, "0"))}\0${name}`;
