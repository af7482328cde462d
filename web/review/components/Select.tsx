import { group } from "d3-array";
import type { VNode } from "preact";
import { useId } from "preact/hooks";

interface Props<Value extends string> {
  label: string;
  name?: string;
  value: Value;
  options: Record<Value, string>;
  /** Returns the heading to list an option under, if any. */
  getGroup?(value: Value): string | undefined;
  onChange(value: Value): void;
}

export function Select<Value extends string>({ label, name, value, options, getGroup, onChange }: Props<Value>): VNode {
  const id = useId();
  const renderOption = (option: Value): VNode => (
    <option key={option} value={option}>
      {options[option]}
    </option>
  );
  const groups = group(Object.keys(options) as Value[], (option) => getGroup?.(option));
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} name={name} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {[...groups].map(([heading, members]) =>
          heading ? (
            <optgroup key={heading} label={heading}>
              {members.map(renderOption)}
            </optgroup>
          ) : (
            members.map(renderOption)
          ),
        )}
      </select>
    </div>
  );
}
