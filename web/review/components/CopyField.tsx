import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";

/** The server gives only a path if it doesn't know its public URL. */
export function toAbsoluteUrl(url: string): string {
  return new URL(url, location.origin).href;
}

/** Shows a value to be pasted elsewhere. A frame may be denied the clipboard, so the value is selected too. */
export function CopyField({ label, value, hint }: { label: string; value: string; hint?: string }): VNode {
  const id = useId();
  const [copiedValue, setCopiedValue] = useState<string>();
  function copyValue(): void {
    (document.getElementById(id) as HTMLInputElement).select();
    void navigator.clipboard?.writeText(value).then(
      () => setCopiedValue(value),
      () => {},
    );
  }
  return (
    <div class="field copy-field">
      <label for={id}>{label}</label>
      <div class="row">
        <input id={id} readOnly value={value} />
        <button type="button" aria-describedby={id} onClick={copyValue}>
          {copiedValue === value ? "Copied" : "Copy"}
        </button>
      </div>
      {hint && <span class="hint">{hint}</span>}
    </div>
  );
}
