import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Choice } from "../ui/choice.js";
import { percent } from "../ui/format.js";
import { Confusion } from "./confusion.js";
import { describe, select, type Selection } from "./selection.js";
import { Stepper } from "./stepper.js";
import type { SetName } from "./worker/data.js";
import type { Gallery } from "./worker/index.js";
import type { Report } from "./worker/report.js";

const SETS = [
  ["unseen", "Unseen"],
  ["training", "Training"],
] as const;

interface Props {
  gallery: Gallery;
  report: Report;
  /** Which model this is. */
  name: string;
}

/** The confusion matrix, and the digits behind it. */
export function Examiner({ gallery, report, name }: Props): JSX.Element {
  const [set, setSet] = useState<SetName>("unseen");
  const [selection, setSelection] = useState<Selection>("mistakes");
  const score = report[set];
  const examples = useMemo(() => select(score, selection), [score, selection]);
  const cell = typeof selection === "object" ? selection : undefined;
  const selections: [Selection, string][] = [
    ["all", "All"],
    ["mistakes", "Mistakes"],
  ];
  return (
    <div class="card examiner">
      <div>
        <div class="panel-head">
          <h3>{percent(score.accuracy)} right</h3>
          <Choice label="Set of digits" options={SETS} value={set} onChange={setSet} />
        </div>
        <Confusion confusion={score.confusion} cell={cell} onSelect={setSelection} />
      </div>
      <div>
        <div class="panel-head">
          <h3>{describe(selection)}</h3>
          <Choice
            label="Digits to step through"
            options={selections}
            value={selection}
            onChange={setSelection}
          />
        </div>
        <Stepper key={set + describe(selection)} pictures={gallery[set]} score={score} examples={examples} />
      </div>
      <p class="card-foot">{name}</p>
    </div>
  );
}
