// The inputs of an assignment, for the review UI and for the form that a platform opens.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { parseDateInputValue, toDateInputValue } from "./date-input.js";

export interface AssignmentValues {
  kind: "WRITING" | "ENROLLMENT";
  title: string;
  instructions: string;
  maximumMark: number;
  dueAt: string | null;
}

const DEFAULT_VALUES: Record<AssignmentValues["kind"], AssignmentValues> = {
  WRITING: { kind: "WRITING", title: "", instructions: "", maximumMark: 100, dueAt: null },
  ENROLLMENT: {
    kind: "ENROLLMENT",
    title: "Typing enrolment",
    instructions:
      "Describe a place that you know well, and what you would show a visitor there. Write in your own words, at your usual pace. Mistakes are fine, and nothing is marked.",
    maximumMark: 100,
    dueAt: null,
  },
};

const KIND_LABELS: Record<AssignmentValues["kind"], string> = {
  WRITING: "Writing assignment: work to check and mark",
  ENROLLMENT: "Enrolment activity: five minutes of typing in class",
};

export function readAssignmentValues(form: FormData): AssignmentValues {
  return {
    kind: form.get("kind") === "ENROLLMENT" ? "ENROLLMENT" : "WRITING",
    title: String(form.get("title")),
    instructions: String(form.get("instructions")).replaceAll("\r\n", "\n"),
    maximumMark: Number(form.get("maximumMark") ?? DEFAULT_VALUES.ENROLLMENT.maximumMark),
    dueAt: parseDateInputValue(String(form.get("dueAt") ?? "")),
  };
}

/** Without `assignment`, the fields are for a new one, whose kind can be chosen. */
export function AssignmentFields({ assignment }: { assignment?: AssignmentValues }): VNode {
  const [kind, setKind] = useState(assignment?.kind ?? "WRITING");
  const values = assignment ?? DEFAULT_VALUES[kind];
  return (
    <>
      {!assignment && (
        <div class="radio-group" role="radiogroup" aria-label="Kind">
          {(["WRITING", "ENROLLMENT"] as const).map((option) => (
            <label key={option}>
              <input
                type="radio"
                name="kind"
                value={option}
                checked={kind === option}
                onChange={() => setKind(option)}
              />
              {KIND_LABELS[option]}
            </label>
          ))}
        </div>
      )}
      <div class="stack" key={kind}>
        <label class="field">
          Title
          <input name="title" dir="auto" required defaultValue={values.title} />
        </label>
        <label class="field">
          Instructions
          <textarea name="instructions" dir="auto" rows={5} defaultValue={values.instructions} />
        </label>
        {kind === "WRITING" && (
          <div class="row">
            <label class="field">
              Maximum mark
              <input
                name="maximumMark"
                type="number"
                min="0"
                step="any"
                required
                defaultValue={String(values.maximumMark)}
              />
            </label>
            <label class="field">
              Due date (optional)
              <input name="dueAt" type="datetime-local" defaultValue={toDateInputValue(values.dueAt)} />
            </label>
          </div>
        )}
      </div>
    </>
  );
}
