import { Random } from "@tenfold/tensor-core";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Icon } from "../ui/icon.js";
import { Tile } from "./tile.js";
import type { Gallery } from "./worker/index.js";

const SHOWN = 100;

/** The course's opening picture: a hundred training digits, at random. */
export function DigitGrid({ gallery }: { gallery?: Gallery }): JSX.Element {
  const [seed, setSeed] = useState(0);
  const tiles = useMemo(() => {
    if (!gallery) return Array.from({ length: SHOWN }, () => <span class="tile waiting" />);
    const rows = new Random(seed).permutation(gallery.training.count).subarray(0, SHOWN);
    return Array.from(rows, (row) => (
      <span title={`Example ${row + 1}, the digit ${gallery.digits[row]}`}>
        <Tile pictures={gallery.training} index={row} />
      </span>
    ));
  }, [gallery, seed]);
  return (
    <div class="card">
      <div class="digit-grid" role="img" aria-label="A hundred handwritten digits" aria-busy={!gallery}>
        {tiles}
      </div>
      <div class="card-foot">
        <p>
          <code>X</code> is 5000×400 and <code>y</code> is 5000×1. As in the course, a zero has the label 10.
        </p>
        <button type="button" disabled={!gallery} onClick={() => setSeed(seed + 1)}>
          <Icon name="shuffle" /> Show others
        </button>
      </div>
    </div>
  );
}
