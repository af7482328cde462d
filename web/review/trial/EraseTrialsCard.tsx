import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { loadAllPages } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { useViewer } from "../api/viewer.js";
import { ActionButton } from "../components/ActionButton.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { formatCount } from "../messages/format.js";
import { isTrialId, TRIAL_COURSE_ID } from "./trial.js";

const COURSE_MEMBERS_QUERY = graphql(`
  query TrialTypists($courseId: ID!, $first: Int!, $after: String) {
    users(filter: { courseId: $courseId }, first: $first, after: $after) {
      totalCount
      pageInfo {
        endCursor
        hasNextPage
      }
      nodes {
        id
      }
    }
  }
`);

const ERASE_USER_MUTATION = graphql(`
  mutation Erase($id: ID!) {
    eraseUser(userId: $id) {
      sessionsErased
    }
  }
`);

const ERASE_COURSE_MUTATION = graphql(`
  mutation EraseCourse($id: ID!) {
    eraseCourse(courseId: $id) {
      sessionsErased
    }
  }
`);

async function loadMemberIds(): Promise<string[]> {
  const members = await loadAllPages(
    async (page) => (await sendRequest(COURSE_MEMBERS_QUERY, { courseId: TRIAL_COURSE_ID, ...page })).users,
  );
  return members.map(({ id }) => id);
}

/** Erases only trial users. The course is erased too, unless it has other members. */
async function eraseTrials(): Promise<void> {
  const memberIds = await loadMemberIds();
  for (const id of memberIds.filter(isTrialId)) await sendRequest(ERASE_USER_MUTATION, { id });
  if (memberIds.every(isTrialId)) await sendRequest(ERASE_COURSE_MUTATION, { id: TRIAL_COURSE_ID });
}

/** `userId` is the user of the present trial, if there is one. The others may be colleagues' trials in progress. */
export function EraseTrialsCard({ userId, onErased }: { userId?: string; onErased(): void }): VNode {
  const { can } = useViewer();
  const trialUserIds = useLoad(async () => (await loadMemberIds()).filter(isTrialId), []);
  const [doneMessage, setDoneMessage] = useState("");
  function finishErasure(message: string): void {
    setDoneMessage(message);
    trialUserIds.reload();
    onErased();
  }
  const eraseOwnAction = useAction(() =>
    sendRequest(ERASE_USER_MUTATION, { id: userId ?? "" }).then(() =>
      finishErasure("The typing from this trial has been erased."),
    ),
  );
  return (
    <AsyncContent state={trialUserIds} subject="earlier trials">
      {(ids) => (
        <>
          {doneMessage && (
            <p class="notice" role="status">
              {doneMessage}
            </p>
          )}
          {ids.length > 0 && (
            <Card title="Clear up">
              <p>
                The server holds the typing from {formatCount(ids.length, "trial")}, in the course “{TRIAL_COURSE_ID}”.
                {!can.administer && " Your administrator can erase it from this page."}
              </p>
              {can.administer && (
                <div class="row top">
                  {userId && ids.includes(userId) && (
                    <ActionButton action={eraseOwnAction} class="danger">
                      Erase this trial
                    </ActionButton>
                  )}
                  <ConfirmButton
                    label="Erase all trials"
                    warning="This erases everybody's trials, even one that a colleague is in the middle of."
                    onConfirm={() =>
                      eraseTrials().then(() => finishErasure("The typing from all trials has been erased."))
                    }
                  />
                </div>
              )}
            </Card>
          )}
        </>
      )}
    </AsyncContent>
  );
}
