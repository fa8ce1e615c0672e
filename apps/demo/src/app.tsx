import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ReadView } from "./read/read-view.js";
import { Alert } from "./ui/alert.js";
import { useLatest } from "./ui/use-latest.js";
import { useWindowEvent } from "./ui/use-window-event.js";

const VIEWS = { read: "Read", learn: "Learn" };
type View = keyof typeof VIEWS;

const viewInAddress = (): View => (location.hash === "#learn" ? "learn" : "read");

export function App(): JSX.Element {
  const [view, setView] = useState(viewInAddress);
  const [failure, setFailure] = useState<string>();
  useWindowEvent("hashchange", () => {
    setView(viewInAddress());
    scrollTo(0, 0);
  });
  useWindowEvent("error", (event) => setFailure(event.message));
  useEffect(() => void (document.title = `${VIEWS[view]} · Tenfold`), [view]);

  // Learn is fetched when it is first shown, and is only hidden afterwards, which keeps its runs.
  const wantsLearn = useRef(false);
  wantsLearn.current ||= view === "learn";
  const learn = useLatest(
    async () => (wantsLearn.current ? import("./learn/learn-view.js") : undefined),
    [wantsLearn.current],
  );
  const problem = failure ?? learn.error;

  return (
    <>
      <header class="masthead">
        <a class="brand" href="#read">
          <img src="icon.svg" alt="" width="28" height="28" />
          Tenfold
        </a>
        <nav aria-label="Views">
          {Object.entries(VIEWS).map(([name, title]) => (
            <a href={`#${name}`} aria-current={name === view ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <p class="promise">Nothing leaves your browser</p>
      </header>
      <main>
        {problem && <Alert>{problem} Reload the page to try again.</Alert>}
        <div hidden={view !== "read"}>
          <ReadView shown={view === "read"} />
        </div>
        <div hidden={view !== "learn"}>{learn.value && <learn.value.LearnView />}</div>
      </main>
      <footer>
        <p>
          Tenfold is classic machine learning for TypeScript: exact, fast and readable.{" "}
          <a href="licences.txt">Licences</a>
        </p>
        <p>
          Digits from MNIST (LeCun, Cortes and Burges; CC BY-SA 3.0). The reader also learnt from
          kensanata/numbers (CC0), bhmsds (MIT) and optdigits (Alpaydin and Kaynak; CC BY 4.0).
        </p>
      </footer>
    </>
  );
}
