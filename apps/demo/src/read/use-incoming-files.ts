import { useState } from "preact/hooks";
import { useWindowEvent } from "../ui/use-window-event.js";

/** Takes a file that is dropped or pasted anywhere on the page. Returns whether one is being dragged over it. */
export function useIncomingFiles(onFile: (file: File) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const take = (event: Event, data: DataTransfer | null): void => {
    setDragging(false);
    if (!data?.files.length) return;
    event.preventDefault();
    onFile(data.files[0]);
  };
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent("dragleave", (event) => setDragging(dragging && event.relatedTarget !== null));
  useWindowEvent("drop", (event) => take(event, event.dataTransfer));
  useWindowEvent("paste", (event) => take(event, event.clipboardData));
  return dragging;
}
