import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: string;
  lead: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, lead, children }: Props): JSX.Element {
  return (
    <section class="lesson" aria-label={title}>
      <h2>{title}</h2>
      <p class="lead">{lead}</p>
      {children}
    </section>
  );
}
