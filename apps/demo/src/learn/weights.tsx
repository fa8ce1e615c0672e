import type { JSX } from "preact";
import { DIGITS, type Pictures } from "./pictures.js";
import { Tile } from "./tile.js";

interface Props {
  weights?: Pictures;
  isNetwork: boolean;
}

/** A network's units make a square, and the ten classifiers two rows. */
export function Weights({ weights, isNetwork }: Props): JSX.Element {
  const units = weights?.count ?? DIGITS.length;
  const columns = weights && isNetwork ? Math.ceil(Math.sqrt(units)) : 5;
  return (
    <figure class="weights">
      <figcaption>
        <h3>{isNetwork ? "Hidden units’ weights" : "Each digit’s weights"}</h3>
      </figcaption>
      <div
        class="units"
        style={{ "--columns": columns }}
        role="img"
        aria-label={`${units} pictures of weights`}
      >
        {Array.from({ length: units }, (_, unit) => (
          <span data-digit={isNetwork ? undefined : unit}>
            {weights ? <Tile pictures={weights} index={unit} /> : <span class="tile" />}
          </span>
        ))}
      </div>
      <p class="legend">
        Ink here counts <span class="for">for</span> or <span class="against">against</span>
      </p>
    </figure>
  );
}
