import type { FormFields } from "../../src/protocols/lti/page-data.js";

/** Navigates `target` to the URL `action` with a POST request. */
export function postForm(action: string, fields: FormFields, target = "_self"): void {
  const form = Object.assign(document.createElement("form"), { method: "post", action, target, hidden: true });
  for (const [name, value] of Object.entries(fields)) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(form);
  form.submit();
}
