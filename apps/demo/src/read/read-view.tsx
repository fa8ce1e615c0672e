import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Alert } from "../ui/alert.js";
import { count, duration } from "../ui/format.js";
import { Boxes } from "./boxes.js";
import { Pad } from "./pad.js";
import { reader } from "./reader.js";
import { Readings } from "./readings.js";
import { Toolbar } from "./toolbar.js";
import { useIncomingFiles } from "./use-incoming-files.js";
import { useReading } from "./use-reading.js";

const LENGTHS = Array.from({ length: 16 }, (_, i) => i + 1);

/** It stays in the page while it is not `shown`, to take a photo that is dropped or pasted on the other view. */
export function ReadView({ shown }: { shown: boolean }): JSX.Element {
  useEffect(() => void (shown && reader()), [shown]);
  const [digits, setDigits] = useState<number>();
  const state = useReading(digits);
  const { drawing, photo, reading, error } = state;
  const dragging = useIncomingFiles((file) => {
    location.hash = "read";
    state.open(file);
  });
  const source = photo ?? drawing;
  const boxes = source && reading && <Boxes lines={reading.lines} size={source} />;

  return (
    <>
      <div class="hero">
        <h1>
          Write a number. Tenfold <em>reads</em> it.
        </h1>
        <p class="lead">A postcode, an amount or a whole page of them. When it is not sure, it says so.</p>
      </div>
      <div class={dragging ? "card desk dragging" : "card desk"}>
        {photo ? (
          <div class="mount">
            <div class="photo" style={{ "--shape": photo.width / photo.height }}>
              <img src={photo.address} alt={photo.file.name} draggable={false} />
              {boxes}
            </div>
          </div>
        ) : (
          <Pad drawing={drawing} onDraw={state.draw}>
            {boxes}
          </Pad>
        )}
        {shown && <Toolbar state={state} />}
        <section class="panel" aria-label="Reading">
          <div class="panel-head">
            <h2>Reading</h2>
            <select
              aria-label="How many digits each number has"
              onChange={(event) => setDigits(LENGTHS[event.currentTarget.selectedIndex - 1])}
            >
              <option>Any length</option>
              {LENGTHS.map((length) => (
                <option>{count(length, "digit")}</option>
              ))}
            </select>
          </div>
          {error && <Alert>{error}</Alert>}
          <div class="lines" aria-live="polite">
            {reading ? (
              <Readings lines={reading.lines} />
            ) : (
              !error && (
                <p class="placeholder">{source ? "Reading…" : "The number appears here as you write."}</p>
              )
            )}
          </div>
          {reading && (
            <p class="aside source">
              Read <bdi>{photo?.file.name}</bdi> in {duration(reading.seconds)}, on this device.
            </p>
          )}
        </section>
      </div>
      <div class="notes">
        <p>
          <b>It reads whole lines.</b> Digits may touch, and it keeps the separators <code>. , - /</code> and
          the gaps between groups.
        </p>
        <p>
          <b>It works on folders too.</b> The same reader runs in a terminal, as{" "}
          <code>tenfold read scans/</code>, and turns forms into CSV.
        </p>
        <p>
          <b>How does a machine learn this?</b> <a href="#learn">Train a small model yourself</a>, and watch
          it happen.
        </p>
      </div>
    </>
  );
}
