import type { ComponentChildren, JSX } from "preact";

interface Props {
  /** Opens a phone's camera. It is hidden where there is a mouse. */
  camera?: boolean;
  onFile(file: File): void;
  children: ComponentChildren;
}

export function FileButton({ camera, onFile, children }: Props): JSX.Element {
  function take({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void {
    if (input.files?.length) onFile(input.files[0]);
    // Otherwise, choosing the same file again would raise no event.
    input.value = "";
  }
  return (
    <label class={camera ? "button for-touch" : "button"}>
      <input type="file" accept="image/*" capture={camera ? "environment" : undefined} onChange={take} />
      {children}
    </label>
  );
}
