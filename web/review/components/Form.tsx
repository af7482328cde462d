// A form whose inputs are uncontrolled, and are read when it is submitted.
import type { ComponentChildren, JSX, VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { useAction } from "../../shared/use-action.js";
import { ErrorNotice } from "./ErrorNotice.js";
import { Select } from "./Select.js";

interface Props {
  submitLabel: string;
  /** Shown after a successful submission. */
  doneText?: string;
  /** Empties the inputs after a successful submission. */
  resets?: boolean;
  onSubmit(form: FormData): Promise<unknown>;
  onCancel?(): void;
  children: ComponentChildren;
}

export function readText(form: FormData, name: string): string {
  return String(form.get(name) ?? "").trim();
}

/** Reads items that are separated by commas or line breaks. */
export function readList(form: FormData, name: string): string[] {
  return readText(form, name)
    .split(/\s*[,\n]\s*/)
    .filter(Boolean);
}

export function Form({ submitLabel, doneText, resets, onSubmit, onCancel, children }: Props): VNode {
  const action = useAction(async (element: HTMLFormElement) => {
    await onSubmit(new FormData(element));
    if (resets) element.reset();
  });
  function handleSubmit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    action.run(event.currentTarget);
  }
  return (
    <form class="stack form" method="post" onSubmit={handleSubmit}>
      {children}
      <ErrorNotice error={action.error} />
      <div class="row">
        <button class="primary" aria-disabled={action.isBusy}>
          {submitLabel}
        </button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        <p class="muted small" role="status">
          {action.isDone && doneText}
        </p>
      </div>
    </form>
  );
}

interface FieldProps extends Pick<
  JSX.InputHTMLAttributes,
  "name" | "type" | "required" | "min" | "minLength" | "autocomplete" | "placeholder"
> {
  label: string;
  hint?: string;
  defaultValue?: string;
  /** Makes the input a textarea. */
  rows?: number;
}

export function Field({ label, hint, rows, type, ...attributes }: FieldProps): VNode {
  const id = useId();
  const inputAttributes = { id, "aria-describedby": hint && `${id}-hint`, ...attributes };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? <textarea rows={rows} {...inputAttributes} /> : <input type={type} {...inputAttributes} />}
      {hint && (
        <span class="hint" id={`${id}-hint`}>
          {hint}
        </span>
      )}
    </div>
  );
}

export function SelectField({
  label,
  name,
  options,
  defaultValue,
}: {
  label: string;
  name: string;
  options: Record<string, string>;
  defaultValue?: string;
}): VNode {
  const [value, setValue] = useState(defaultValue ?? Object.keys(options)[0]);
  return <Select label={label} name={name} value={value} options={options} onChange={setValue} />;
}
