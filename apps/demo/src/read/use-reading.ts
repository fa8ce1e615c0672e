import { useEffect, useRef, useState } from "preact/hooks";
import { useLatest } from "../ui/use-latest.js";
import type { Drawing } from "./drawing.js";
import { openPhoto, type Photo } from "./photo.js";
import { reader } from "./reader.js";
import type { Reading } from "./worker.js";

export interface ReadingState {
  readonly drawing?: Drawing;
  readonly photo?: Photo;
  /** Of the photo, or of the drawing as it was a moment ago. */
  readonly reading?: Reading;
  readonly error?: string;
  /** Puts a drawing, or nothing, in the place of what is there. */
  draw(drawing?: Drawing): void;
  open(file: File): void;
}

const cannotRead = ({ name }: File, cause: unknown): string =>
  `Could not read “${name}”. ${(cause as Error).message}`;

export function useReading(digits: number | undefined): ReadingState {
  // A photo lies over the drawing, which a bad file therefore never destroys.
  const [drawing, setDrawing] = useState<Drawing>();
  const [photo, setPhoto] = useState<Photo>();
  const [refusal, setRefusal] = useState<string>();
  const newest = useRef<File>();
  useEffect(() => () => photo && URL.revokeObjectURL(photo.address), [photo]);

  function refuse(file: File, cause: unknown): undefined {
    if (newest.current !== file) return;
    setPhoto(undefined);
    setRefusal(cannotRead(file, cause));
  }

  const source = photo ?? drawing;
  const { value, error } = useLatest(async () => {
    if (!source) return undefined;
    const read = reader().read(source, { digits });
    return { photo, reading: await (photo ? read.catch((cause) => refuse(photo.file, cause)) : read) };
  }, [source, digits]);

  return {
    drawing,
    photo,
    reading: source && value?.photo === photo ? value?.reading : undefined,
    error: refusal ?? error,
    draw(next) {
      newest.current = undefined;
      setRefusal(undefined);
      setPhoto(undefined);
      setDrawing(next);
    },
    open(file) {
      newest.current = file;
      setRefusal(undefined);
      openPhoto(file).then(
        (opened) => newest.current === file && setPhoto(opened),
        (cause) => refuse(file, cause),
      );
    },
  };
}
