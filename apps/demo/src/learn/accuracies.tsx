import type { JSX } from "preact";
import { count, percent } from "../ui/format.js";
import type { Report, Score } from "./worker/report.js";

function Accuracy({ title, score, note }: { title: string; score?: Score; note: string }): JSX.Element {
  return (
    <div class="accuracy" role="group" aria-label={title}>
      <h3>{title}</h3>
      <b>{score ? percent(score.accuracy) : "–"}</b>
      <span class="meter" style={{ "--value": score?.accuracy ?? 0 }} />
      <p>
        {score ? count(score.rows.length, "digit") : "Digits"} {note}
      </p>
    </div>
  );
}

export function Accuracies({ report }: { report?: Report }): JSX.Element {
  return (
    <div class="accuracies">
      <Accuracy
        title="Training accuracy"
        score={report?.training}
        note="that it learnt from. This flatters it."
      />
      <Accuracy
        title="Unseen accuracy"
        score={report?.unseen}
        note="by other writers. This is what to expect."
      />
    </div>
  );
}
