import type { JSX } from "preact";
import { count, duration, percent } from "../ui/format.js";
import { Icon } from "../ui/icon.js";
import { EXERCISES, isCourseRun } from "./settings.js";
import type { Run } from "./worker/index.js";

/** How a run ended, and whether it met the course's checkpoint. */
export function RunSummary({ run }: { run: Run }): JSX.Element {
  const { status, settings, report } = run;
  const work = `${count(run.iterations, "iteration")} in ${duration(run.seconds)}`;
  if (status === "cancelled") return <>Cancelled after {work}. This is the model so far.</>;
  if (status !== "max-iterations") {
    return (
      <>
        Stopped after {work}. {run.message}
      </>
    );
  }
  const { name, passes } = EXERCISES[settings.model];
  const passed = report.training.accuracy >= passes[0] && report.training.accuracy <= passes[1];
  return (
    <>
      <span>Trained for {work}.</span>{" "}
      {isCourseRun(settings) && (
        <span class={passed ? "badge good" : "badge bad"}>
          <Icon name={passed ? "check" : "clear"} />
          {name} checkpoint {passed ? "passed" : "missed"} ({passes.map((bound) => percent(bound)).join("–")})
        </span>
      )}
    </>
  );
}
