import type { JSX } from "preact";
import { Icon } from "../ui/icon.js";
import { useWindowEvent } from "../ui/use-window-event.js";
import { FileButton } from "./file-button.js";
import { fetchSample } from "./photo.js";
import type { ReadingState } from "./use-reading.js";

export function Toolbar({ state: { drawing, photo, draw, open } }: { state: ReadingState }): JSX.Element {
  function undo(): void {
    if (photo) return draw(drawing);
    draw(
      drawing && drawing.strokes.length > 1
        ? { ...drawing, strokes: drawing.strokes.slice(0, -1) }
        : undefined,
    );
  }
  useWindowEvent("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "z" && (ctrlKey || metaKey)) undo();
  });
  const isBlank = !drawing && !photo;
  return (
    <div class="toolbar">
      <div>
        <button type="button" aria-disabled={isBlank} onClick={undo}>
          <Icon name="undo" /> Undo
        </button>
        <button type="button" aria-disabled={isBlank} onClick={() => draw(undefined)}>
          <Icon name="clear" /> Clear
        </button>
      </div>
      <div>
        <FileButton camera onFile={open}>
          <Icon name="camera" /> Camera
        </FileButton>
        <FileButton onFile={open}>
          <Icon name="photo" /> Open a photo
        </FileButton>
        <button type="button" onClick={() => fetchSample().then(open, reportError)}>
          Try a sample
        </button>
      </div>
    </div>
  );
}
