import type { JSX } from "preact";

/** The same thing, done on the command line. */
export function Command({ children }: { children: string }): JSX.Element {
  return (
    <p class="command">
      In a terminal: <code>{children}</code>
    </p>
  );
}
