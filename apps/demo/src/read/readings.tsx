import type { Line } from "@tenfold/reader";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { chance } from "../ui/format.js";
import { Icon } from "../ui/icon.js";

function LineReading({ line: { text, confidence, accepted, doubt } }: { line: Line }): JSX.Element {
  const [copied, setCopied] = useState<string>();
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <li class={accepted ? "good" : "doubt"}>
      <b class="number">{text}</b>
      {/* Only secure pages have a clipboard. */}
      {isSecureContext && (
        <button type="button" class="quiet" aria-label={`Copy ${text}`} title="Copy" onClick={copy}>
          <Icon name={copied === text ? "check" : "copy"} />
        </button>
      )}
      <span class="meter" style={{ "--value": confidence }} />
      <p>
        <span class="judgement">
          <Icon name={accepted ? "check" : "question"} /> {accepted ? "Accepted" : "Doubtful: check it"}
        </span>
        <span class="confidence">
          {chance(confidence)} sure{doubt && `: ${doubt.replaceAll("-", " ")}`}
        </span>
      </p>
    </li>
  );
}

export function Readings({ lines }: { lines: readonly Line[] }): JSX.Element {
  if (lines.length === 0) return <p class="placeholder">No number found.</p>;
  return (
    <ol class="readings">
      {lines.map((line) => (
        <LineReading line={line} />
      ))}
    </ol>
  );
}
