import type { JSX } from "preact";
import { count } from "../ui/format.js";
import type { Cell } from "./selection.js";

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };

interface Props {
  confusion: number[][];
  cell?: Cell;
  onSelect(cell: Cell): void;
}

/** The hundred cells are one stop for the Tab key, and the arrow keys move among them. */
function moveFocus(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  if (!(event.key in MOVES)) return;
  event.preventDefault();
  const cells = [...event.currentTarget.querySelectorAll("button")];
  cells[cells.indexOf(event.target as HTMLButtonElement) + MOVES[event.key]]?.focus();
}

export function Confusion({ confusion, cell, onSelect }: Props): JSX.Element {
  const worst = Math.max(1, ...confusion.flatMap((row, i) => row.filter((_, j) => i !== j)));
  const tabStop = cell ?? { written: 0, predicted: 0 };
  return (
    <div class="confusion">
      <span class="axis across">Predicted</span>
      <span class="axis down">Written</span>
      <table aria-label="Confusion matrix" onKeyDown={moveFocus}>
        <tbody>
          <tr>
            <td />
            {confusion.map((_, predicted) => (
              <th scope="col">{predicted}</th>
            ))}
          </tr>
          {confusion.map((row, written) => (
            <tr>
              <th scope="row">{written}</th>
              {row.map((examples, predicted) => (
                <td>
                  <button
                    type="button"
                    class={examples === 0 ? "empty" : written === predicted ? "right" : "wrong"}
                    style={{ "--heat": examples / worst }}
                    aria-label={`Written ${written}, predicted ${predicted}: ${count(examples, "digit")}`}
                    aria-pressed={cell?.written === written && cell.predicted === predicted}
                    tabIndex={tabStop.written === written && tabStop.predicted === predicted ? 0 : -1}
                    onClick={() => onSelect({ written, predicted })}
                  >
                    {examples || "·"}
                  </button>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
