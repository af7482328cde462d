import type { ComponentChildren, VNode } from "preact";
import type { Action } from "../../shared/use-action.js";

export function ActionForm({ action, children }: { action: Action; children: ComponentChildren }): VNode {
  function handleSubmit(event: Event): void {
    event.preventDefault();
    action.run();
  }
  return (
    <form class="stack" onSubmit={handleSubmit}>
      {children}
    </form>
  );
}
