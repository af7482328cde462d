import type { ComponentChildren, VNode } from "preact";
import type { Action } from "../../shared/use-action.js";
import { ErrorNotice } from "./ErrorNotice.js";

interface Props {
  action: Action;
  class?: string;
  children: ComponentChildren;
}

/** Uses `aria-disabled` while the action runs, because a button with `disabled` loses keyboard focus. */
export function ActionButton({ action, class: className, children }: Props): VNode {
  return (
    <>
      <button type="button" class={className} aria-disabled={action.isBusy} onClick={() => action.run()}>
        {children}
      </button>
      <ErrorNotice error={action.error} />
    </>
  );
}
