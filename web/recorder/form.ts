import { getPageState } from "./page-state.js";

interface FormField {
  /** Returns the form that the field is in at present. */
  getForm(): HTMLFormElement | null | undefined;
  flush(): Promise<void>;
}

const formFields = getPageState<FormField[]>("formFields", []);

/** Defers each submission of the field's form until all its fields have flushed, whether or not they succeed. */
export function flushBeforeSubmit(field: FormField): void {
  // One listener serves all fields. With one each, they would cancel each other's deferred submission.
  if (formFields.push(field) === 1) addEventListener("submit", handleSubmit, true);
}

const flushingForms = new WeakSet<EventTarget>();
let submittingForm: HTMLFormElement | undefined;

function handleSubmit(event: SubmitEvent): void {
  const form = event.target as HTMLFormElement;
  const fields = formFields.filter((field) => field.getForm() === form);
  if (fields.length === 0 || form === submittingForm) return;
  event.preventDefault();
  // The page's handlers receive only the deferred submit event.
  event.stopImmediatePropagation();
  if (flushingForms.has(form)) return;
  flushingForms.add(form);
  void Promise.allSettled(fields.map((field) => field.flush())).then(() =>
    // A form ignores `requestSubmit` while its submit event is being dispatched.
    setTimeout(() => {
      flushingForms.delete(form);
      // The page may have redrawn the form during the flush.
      submitForm(fields[0].getForm() ?? form, event.submitter as HTMLButtonElement | null);
    }),
  );
}

function submitForm(form: HTMLFormElement, submitter: HTMLButtonElement | null): void {
  const isSameButton = (button: HTMLButtonElement): boolean => button.form === form && button.isEqualNode(submitter);
  const currentSubmitter =
    submitter?.form === form
      ? submitter
      : [...document.querySelectorAll<HTMLButtonElement>("button,input")].find(isSameButton);
  submittingForm = form;
  try {
    // A control named `requestSubmit` would shadow the form's method.
    HTMLFormElement.prototype.requestSubmit.call(form, currentSubmitter);
  } finally {
    submittingForm = undefined;
  }
}
