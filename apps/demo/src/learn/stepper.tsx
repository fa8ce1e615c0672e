import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { chance } from "../ui/format.js";
import { Icon } from "../ui/icon.js";
import { DIGITS, type Pictures } from "./pictures.js";
import { Tile } from "./tile.js";
import type { Score } from "./worker/report.js";

const PAGE = 40;

interface Props {
  pictures: Pictures;
  score: Score;
  examples: Int32Array;
}

/** Steps through some examples, and shows each one's probabilities. */
export function Stepper({ pictures, score, examples }: Props): JSX.Element {
  const [wanted, setAt] = useState(0);
  if (examples.length === 0) return <p class="placeholder">There are no such digits.</p>;

  const at = Math.min(wanted, examples.length - 1);
  const step = (by: number): void => setAt((at + by + examples.length) % examples.length);
  const first = at - (at % PAGE);
  const example = examples[at];
  const [written, predicted] = [score.written[example], score.predicted[example]];
  const probability = (digit: number): number => score.probabilities[10 * example + digit];
  const tone = written === predicted ? "good" : "bad";

  return (
    <div
      class="stepper"
      onKeyDown={({ key }) => step(Number(key === "ArrowRight") - Number(key === "ArrowLeft"))}
    >
      <div class="specimen">
        <Tile pictures={pictures} index={score.rows[example]} />
        <ol class="probabilities" aria-label="Each digit’s probability">
          {DIGITS.map((digit) => (
            <li
              class={digit === written ? "good" : digit === predicted ? "bad" : undefined}
              style={{ "--value": probability(digit) }}
              aria-label={`${digit}: ${chance(probability(digit))}`}
            >
              <small>{probability(digit) >= 0.01 && chance(probability(digit))}</small>
              <span />
              <b>{digit}</b>
            </li>
          ))}
        </ol>
      </div>
      <div class="steps">
        <p role="status">
          <span class={`badge ${tone}`}>
            <Icon name={tone === "good" ? "check" : "clear"} /> Predicted {predicted}, written {written}
          </span>
        </p>
        <button type="button" aria-label="Previous digit" onClick={() => step(-1)}>
          <Icon name="previous" />
        </button>
        <span class="position">
          {(at + 1).toLocaleString("en")} of {examples.length.toLocaleString("en")}
        </span>
        <button type="button" aria-label="Next digit" onClick={() => step(1)}>
          <Icon name="next" />
        </button>
      </div>
      <div class="thumbnails">
        {Array.from(examples.subarray(first, first + PAGE), (other, i) => (
          <button
            type="button"
            tabIndex={-1}
            aria-label={`Digit ${first + i + 1}`}
            aria-pressed={first + i === at}
            onClick={() => setAt(first + i)}
          >
            <Tile pictures={pictures} index={score.rows[other]} />
          </button>
        ))}
      </div>
    </div>
  );
}
