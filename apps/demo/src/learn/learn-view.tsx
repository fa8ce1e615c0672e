import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Alert } from "../ui/alert.js";
import { count } from "../ui/format.js";
import { useLatest } from "../ui/use-latest.js";
import { DigitGrid } from "./digit-grid.js";
import { Examiner } from "./examiner.js";
import { GradientCheck } from "./gradient-check.js";
import { lab } from "./lab.js";
import { Section } from "./section.js";
import { modelName } from "./settings.js";
import { Trainer } from "./trainer.js";
import { useTraining } from "./use-training.js";

export function LearnView(): JSX.Element {
  const { value: gallery, error } = useLatest(() => lab.gallery(), []);
  const bundled = useLatest(() => lab.bundledReport(), []);
  const training = useTraining();
  const { runs, shown } = training;
  const report = shown?.report ?? bundled.value;
  const name = shown
    ? `Your model: ${modelName(runs[0].settings)}, λ = ${runs[0].settings.lambda}, after ${count(shown.iteration, "iteration")}.`
    : "This is the 400-25-10 network that comes with Tenfold. Train above, and your model takes its place.";

  // These stay as they are while progress arrives, which leaves the cores to the training.
  const grid = useMemo(() => <DigitGrid gallery={gallery} />, [gallery]);
  const examiner = useMemo(
    () =>
      gallery && report ? (
        <Examiner gallery={gallery} report={report} name={name} />
      ) : (
        <div class="card examiner waiting" />
      ),
    [gallery, report, name],
  );
  const checker = useMemo(() => <GradientCheck />, []);

  return (
    <>
      <div class="hero">
        <h1>
          Watch a machine <em>learn</em> its digits.
        </h1>
        <p class="lead">
          Exercises 3 and 4 of Andrew Ng’s Machine Learning course, live, on the course’s own digits.
        </p>
      </div>
      {(error ?? bundled.error) && (
        <Alert>The digits did not load. Check your connection, and reload the page.</Alert>
      )}
      <Section
        title="Meet the digits"
        lead="There are 5,000, each of 20×20 pixels. To a model, a digit is one row of 400 numbers."
      >
        {grid}
      </Section>
      <Section
        title="Train a model"
        lead="One-vs-all fits a logistic regression for each digit. The network puts a layer of hidden units in between. Try only 100 digits to see it overfit, or a large λ to see it underfit."
      >
        <Trainer state={training} />
      </Section>
      <Section
        title="Look at its mistakes"
        lead="Choose a cell to open the digits behind it, then step through them to see how sure the model was."
      >
        {examiner}
      </Section>
      <Section
        title="Check the gradient"
        lead="A wrong gradient often still trains, only worse. So nudge each weight of a tiny 3-4-4 network, measure how the cost moves, and compare that with backpropagation."
      >
        {checker}
      </Section>
    </>
  );
}
