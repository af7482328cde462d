import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  subtitle?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, subtitle, actions, children }: Props): VNode {
  const headingRef = useRef<HTMLHeadingElement>(null);
  // A route change loads no document. Focusing the heading announces the page to screen readers and resets Tab order.
  useLayoutEffect(() => {
    document.title = `${title} · Keywitness`;
    headingRef.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [title]);
  return (
    <div class="stack">
      <div class="row space-between page-heading">
        <div>
          <h1 ref={headingRef} tabindex={-1}>
            {title}
          </h1>
          {subtitle && <p class="muted">{subtitle}</p>}
        </div>
        {actions && <div class="row screen-only">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
