import { type Dirent, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";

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
    if (!isFolder(path)) return [{ path, name: basename(path) }];
    const found = walk({ path, name: "" });
    return found.length > 0 ? found : [{ path, name: "" }];
  });
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function walk(folder: ImageFile): ImageFile[] {
  let entries: Dirent[];
  try {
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
      if (entry.isDirectory()) return walk(file);
      return IMAGE.test(entry.name) && !DRAWING.test(entry.name) ? [file] : [];
    });
}

/** Puts scan2 before scan10, in the same order under every locale. */
const sortKey = (name: string): string =>
  `${name.toLowerCase().replace(/\d+/g, (run) => run.padStart(20, "0"))}\0${name}`;
