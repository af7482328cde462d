import type { ComponentChildren, VNode } from "preact";

export type Tone = "good" | "attention" | "external" | "unsupervised" | "neutral";

/** Each tone has its own icon, so that color is never the only cue. */
const ICON_PATHS: Record<Tone, string> = {
  good: "M3 8.5l3.5 3.5L13 4.5",
  attention: "M3.5 14V2.5h9l-2 3.25 2 3.25h-9",
  external: "M5.5 3.5h-2V14h9V3.5h-2M5.5 2h5v3h-5z",
  unsupervised: "M1.5 8s2.4-4 6.5-4 6.5 4 6.5 4-2.4 4-6.5 4S1.5 8 1.5 8zM3 13.5l10-11",
  neutral: "M8 2a6 6 0 100 12A6 6 0 008 2zM5.5 8h5",
};

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return (
    <span class={`badge tone-${tone}`}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICON_PATHS[tone]} />
      </svg>
      {children}
    </span>
  );
}
