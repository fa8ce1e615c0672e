import sampleAddress from "../../../../docs/images/sample.jpg";
import type { Size } from "./drawing.js";

export interface Photo extends Size {
  readonly file: File;
  /** An object URL, which the caller revokes. */
  readonly address: string;
}

/** Learns a photo's size from its header. It is not decoded yet, since it may prove too large. */
export function openPhoto(file: File): Promise<Photo> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    const address = URL.createObjectURL(file);
    image.onload = () => resolve({ file, address, width: image.naturalWidth, height: image.naturalHeight });
    image.onerror = () => {
      URL.revokeObjectURL(address);
      const cause =
        file.size === 0 ? "It is empty." : "It is damaged, or not an image that this browser opens.";
      reject(new Error(`${cause} Try a JPEG, PNG or WebP file.`));
    };
    image.src = address;
  });
}

export async function fetchSample(): Promise<File> {
  const response = await fetch(sampleAddress);
  return new File([await response.blob()], "sample.jpg");
}
