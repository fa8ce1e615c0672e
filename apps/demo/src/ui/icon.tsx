import type { JSX } from "preact";

const PATHS = {
  camera: "M3 7h3l1.5-2.5h5L14 7h3v9H3zM10 8.5a2.7 2.7 0 1 0 .01 0",
  check: "m4 10.5 4 4 8-9",
  clear: "m5 5 10 10M15 5 5 15",
  copy: "M7 7h9v10H7zM4 13V3h9",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  next: "m8 4 6 6-6 6",
  photo: "M3 4h14v12H3zM3 13l4-4 4 4 2-2 4 4M13 7.5h.01",
  previous: "m12 4-6 6 6 6",
  question: "M6.5 7a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.2-1.5 2.3M10 16.5h.01",
  shuffle: "M16.5 10a6.5 6.5 0 1 1-2-4.7L16.5 7M16.5 3v4h-4",
  undo: "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
};

export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
