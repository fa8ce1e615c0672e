// libvips counts a TIFF's pages each time that it opens one, and shows neither their kinds nor both resolutions.
// So the chain of directories (TIFF 6.0, section 2) is walked here, once.

export interface TiffPage {
  /** A pixel's height over its width. */
  aspect: number;
  /** Makes the file's bytes into a TIFF of this page alone, in place. */
  select(): void;
}

const TAGS = { subfileType: 254, oldSubfileType: 255, xResolution: 282, yResolution: 283 };
const [SHORT, RATIONAL] = [3, 5];
/** The bits of `subfileType` that mark a smaller copy of an image, and a mask. */
const NOT_A_PAGE = 0b101;
const OLD_SMALLER_COPY = 2;

/** A TIFF's pages, without its thumbnails. If the chain is broken, those before the break and `isCut`. */
export function tiffPages(bytes: Uint8Array): { pages: TiffPage[]; isCut: boolean } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const little = bytes[0] === "I".charCodeAt(0);
  const read = (at: number, size: number): number =>
    size === 8
      ? Number(view.getBigUint64(at, little))
      : view[size === 4 ? "getUint32" : "getUint16"](at, little);
  // BigTIFF has wider addresses and counts. In both, the first directory's address is at `word`.
  const [word, countSize] = read(2, 2) === 43 ? [8, 8] : [4, 2];
  const entrySize = 4 + 2 * word;

  const valueOf = (entry: number): number => {
    const [type, place] = [read(entry + 2, 2), entry + 4 + word];
    if (type !== RATIONAL) return read(place, type === SHORT ? 2 : 4);
    const at = word === 8 ? place : read(place, word);
    return read(at, 4) / read(at + 4, 4);
  };

  const images: (TiffPage & { isPage: boolean })[] = [];
  const seen = new Set<number>();
  let isCut = false;
  try {
    for (let link = word, at; (at = read(link, word)) !== 0 && !seen.has(at); seen.add(at)) {
      const address = Uint8Array.from(bytes.subarray(link, link + word));
      const end = (link = at + countSize + read(at, countSize) * entrySize);
      const tags: Record<number, number | undefined> = {};
      for (let entry = at + countSize; entry < end; entry += entrySize) {
        if (Object.values(TAGS).includes(read(entry, 2))) tags[read(entry, 2)] = valueOf(entry);
      }
      images.push({
        isPage:
          !((tags[TAGS.subfileType] ?? 0) & NOT_A_PAGE) && tags[TAGS.oldSubfileType] !== OLD_SMALLER_COPY,
        aspect: Number(tags[TAGS.xResolution]) / Number(tags[TAGS.yResolution]),
        select: () => bytes.fill(0, end, end + word).set(address, word),
      });
    }
  } catch {
    // An address lies past the end of the file.
    isCut = true;
  }
  const pages = images.filter(({ isPage }) => isPage);
  return { pages: pages.length > 0 ? pages : images.slice(0, 1), isCut: isCut || images.length === 0 };
}
