import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

interface Props {
  title: string;
  hint?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Card({ title, hint, class: className = "", children }: Props): VNode {
  const headingId = useId();
  return (
    <section class={`card stack ${className}`} aria-labelledby={headingId}>
      <div class="card-heading">
        <h2 id={headingId}>{title}</h2>
        {hint && <p class="muted small">{hint}</p>}
      </div>
      {children}
    </section>
  );
}
