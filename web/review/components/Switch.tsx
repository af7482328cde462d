import type { ComponentChildren, VNode } from "preact";
import type { Action } from "../../shared/use-action.js";
import { ErrorNotice } from "./ErrorNotice.js";

interface Props {
  isOn: boolean;
  action: Action;
  children: ComponentChildren;
}

/** `isOn` is the server's value, so the switch changes only after `action` has succeeded. */
export function Switch({ isOn, action, children }: Props): VNode {
  return (
    <>
      <button type="button" class="switch" role="switch" aria-checked={isOn} onClick={() => action.run()}>
        <span class="track" />
        {children}
      </button>
      <ErrorNotice error={action.error} />
    </>
  );
}
