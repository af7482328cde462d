import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Longer than a typical interval between keystrokes, so that typing a word sends one request. */
const DEBOUNCE_MS = 250;

interface Props {
  label: string;
  placeholder: string;
  value: string;
  onChange(value: string): void;
}

export function SearchField({ label, placeholder, value, onChange }: Props): VNode {
  const [pendingValue, setPendingValue] = useState<string | null>(null);
  useEffect(() => {
    if (pendingValue === null) return;
    if (pendingValue === value) return setPendingValue(null);
    const timer = setTimeout(() => onChange(pendingValue), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [pendingValue, value]);
  return (
    <label class="field search">
      {label}
      <input
        type="search"
        placeholder={placeholder}
        value={pendingValue ?? value}
        onInput={(event) => setPendingValue(event.currentTarget.value)}
        onBlur={() => pendingValue !== null && onChange(pendingValue)}
      />
    </label>
  );
}
