import type { JSX } from "preact";
import type { DeepLinkingResponse } from "../../src/protocols/lti/page-data.js";
import { AssignmentFields, readAssignmentValues } from "../shared/AssignmentFields.js";
import { useAction } from "../shared/use-action.js";
import type { WritingApi } from "./api.js";
import { ErrorAlert } from "./message.js";
import { postForm } from "./post-form.js";

export function AssignmentForm({ api }: { api: WritingApi }): JSX.Element {
  const { isBusy, error, run } = useAction(async (form: FormData) => {
    const { returnUrl, jwt } = await api.call<DeepLinkingResponse>("assignment", readAssignmentValues(form));
    postForm(returnUrl, { JWT: jwt });
  });
  const handleSubmit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    run(new FormData(event.currentTarget));
  };
  return (
    <form class="card stack" onSubmit={handleSubmit}>
      <h1>New assignment</h1>
      <AssignmentFields />
      <ErrorAlert text={error?.message} />
      <div>
        <button class="primary" aria-disabled={isBusy}>
          Add to the course
        </button>
      </div>
    </form>
  );
}
