import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../shared/use-action.js";
import { ActionButton } from "./ActionButton.js";

interface Props {
  label: string;
  /** Distinguishes the button from others that have the same `label`, for a screen reader. */
  subject?: string;
  /** Says what will happen. */
  warning: string;
  onConfirm(): Promise<unknown>;
}

/** A button for an irreversible action. The first button doesn't move, so a double click cancels. */
export function ConfirmButton({ label, subject, warning, onConfirm }: Props): VNode {
  const [isConfirming, setConfirming] = useState(false);
  const action = useAction(() => onConfirm().then(() => setConfirming(false)));
  return (
    <div class="stack tight confirm">
      <button
        type="button"
        class={isConfirming ? "" : "danger"}
        aria-expanded={isConfirming}
        onClick={() => setConfirming(!isConfirming)}
      >
        {isConfirming ? "Cancel" : label}
        {subject && <span class="visually-hidden"> {subject}</span>}
      </button>
      {isConfirming && (
        <div class="notice danger stack tight">
          <p class="small" role="alert">
            {warning}
          </p>
          <ActionButton action={action} class="danger">
            Yes, {label.toLowerCase()}
          </ActionButton>
        </div>
      )}
    </div>
  );
}
