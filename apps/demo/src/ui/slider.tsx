import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  hint?: string;
  stops: readonly number[];
  value: number;
  onChange(value: number): void;
}

/** Picks one of the stops, which need not be evenly spaced. */
export function Slider({ label, hint, stops, value, onChange }: Props): JSX.Element {
  const id = useId();
  const at = stops.indexOf(value);
  return (
    <div class="slider">
      <label for={id}>
        {label} <small>{hint}</small>
      </label>
      <b aria-hidden="true">{value.toLocaleString("en")}</b>
      <input
        id={id}
        type="range"
        max={stops.length - 1}
        value={at}
        aria-valuetext={String(value)}
        style={{ "--filled": at / Math.max(1, stops.length - 1) }}
        onInput={(event) => onChange(stops[event.currentTarget.valueAsNumber])}
      />
    </div>
  );
}
