import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { penWidth, toPath, type Drawing, type Point } from "./drawing.js";

interface Props {
  drawing?: Drawing;
  onDraw(drawing: Drawing): void;
  children: ComponentChildren;
}

type Pointing = JSX.TargetedPointerEvent<HTMLElement>;

/** Paper for a mouse, a pen or a finger. */
export function Pad({ drawing, onDraw, children }: Props): JSX.Element {
  // The stroke under way. Other pointers, such as a resting palm, are ignored until it ends.
  const active = useRef<{ pointer: number; before: Drawing; points: Point[] }>();

  function begin(event: Pointing): void {
    if (event.button !== 0 || (active.current && event.pointerType !== "pen")) return;
    const { clientWidth: width, clientHeight: height } = event.currentTarget;
    event.currentTarget.setPointerCapture(event.pointerId);
    active.current = {
      pointer: event.pointerId,
      before: active.current?.before ?? drawing ?? { width, height, strokes: [] },
      points: [],
    };
    extend(event);
  }

  function extend(event: Pointing): void {
    if (active.current?.pointer !== event.pointerId) return;
    const { before, points } = active.current;
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    const scale = before.width / width;
    const skipped = event.getCoalescedEvents?.() ?? [];
    for (const { clientX, clientY } of skipped.length > 0 ? skipped : [event]) {
      points.push([(clientX - left) * scale, (clientY - top) * scale]);
    }
    onDraw({ ...before, strokes: [...before.strokes, [...points]] });
  }

  function end({ pointerId }: Pointing): void {
    if (active.current?.pointer === pointerId) active.current = undefined;
  }

  return (
    <div
      class="pad"
      role="img"
      aria-label="A pad to write on"
      style={drawing && { aspectRatio: `${drawing.width} / ${drawing.height}` }}
      onPointerDown={begin}
      onPointerMove={extend}
      onLostPointerCapture={end}
    >
      {drawing ? (
        <svg class="strokes" viewBox={`0 0 ${drawing.width} ${drawing.height}`}>
          <path d={toPath(drawing)} stroke-width={penWidth(drawing)} />
        </svg>
      ) : (
        <p class="invitation">
          <b>Write a number here</b>
          <span class="for-mouse">or drop or paste a photo</span>
        </p>
      )}
      {children}
    </div>
  );
}
