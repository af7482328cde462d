import type { VNode } from "preact";
import type { RecordedField } from "./use-recorded-field.js";

export function RecordedTextarea({ label, field }: { label: string; field: RecordedField }): VNode {
  return (
    <div>
      <label class="field">
        {label}
        <textarea class="prose" rows={7} ref={field.ref} />
      </label>
    </div>
  );
}
