import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

/** Asks for confirmation, since submitting is irreversible. The first button doesn't move, so a double click cancels. */
export function SubmitButton({ isBusy, onConfirm }: { isBusy: boolean; onConfirm(): void }): JSX.Element {
  const [isConfirming, setConfirming] = useState(false);
  const toggleButton = useRef<HTMLButtonElement>(null);
  const handleConfirm = (): void => {
    toggleButton.current?.focus();
    setConfirming(false);
    onConfirm();
  };
  return (
    <div class="row">
      <button
        ref={toggleButton}
        class={isConfirming ? "" : "primary"}
        aria-disabled={isBusy}
        onClick={() => setConfirming(!isConfirming)}
      >
        {isConfirming ? "Keep writing" : "Hand in"}
      </button>
      {isConfirming && (
        <button class="primary" onClick={handleConfirm}>
          Yes, hand it in
        </button>
      )}
      <p role="status">{isConfirming ? "You can't change your text afterwards." : isBusy && "One moment…"}</p>
    </div>
  );
}
