import type { VNode } from "preact";
import { buildHref, useRoute } from "../shell/route.js";

interface Props {
  label: string;
  links: Record<string, string>;
  /** The link that gets `aria-current`. Defaults to the link to the current route. */
  currentHref?: string;
}

export function Tabs({ label, links, currentHref }: Props): VNode {
  const routeHref = buildHref(...useRoute().path);
  return (
    <nav class="tabs" aria-label={label}>
      {Object.entries(links).map(([name, href]) => (
        <a key={href} href={href} aria-current={href === (currentHref ?? routeHref) ? "page" : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}
