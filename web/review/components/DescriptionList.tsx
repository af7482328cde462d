import type { ComponentChildren, VNode } from "preact";

/** Omits each entry whose value is null, undefined or false. */
export function DescriptionList({
  entries,
  class: className,
}: {
  entries: Record<string, ComponentChildren>;
  class: string;
}): VNode {
  const visibleEntries = Object.entries(entries).filter(([, value]) => (value ?? false) !== false);
  return (
    <dl class={className}>
      {visibleEntries.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
