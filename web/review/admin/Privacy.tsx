import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DEFAULT_NOTICE } from "../../../src/common/default-notice.js";
import { sendRequest } from "../api/client.js";
import { graphql, type ResultOf, type Enum } from "../api/graphql.js";
import { useQuery } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { ConfirmButton } from "../components/ConfirmButton.js";
import { Form, Field, SelectField, readText } from "../components/Form.js";
import { formatCount, formatDateTime } from "../messages/format.js";

const PRIVACY_QUERY = graphql(`
  query Privacy {
    institution {
      storagePolicy
      retentionDays
      enrolledRetentionDays
      notice {
        version
        text
        lawfulBasis
        publishedAt
      }
    }
  }
`);

const PUBLISH_MUTATION = graphql(`
  mutation PublishNotice($input: NoticeInput!) {
    publishNotice(input: $input) {
      version
    }
  }
`);

const UPDATE_MUTATION = graphql(`
  mutation UpdateRetention($input: InstitutionInput!) {
    updateInstitution(input: $input) {
      name
    }
  }
`);

const EXPIRING_QUERY = graphql(`
  query Expiring($before: DateTimeISO!, $enrolled: Boolean!) {
    sessions(first: 0, filter: { createdBefore: $before, enrolled: $enrolled }) {
      totalCount
    }
  }
`);

type Institution = ResultOf<typeof PRIVACY_QUERY>["institution"];
type Retention = Omit<Institution, "notice">;

const MS_PER_DAY = 86_400_000;
const BASIS_LABELS: Record<Enum<"LawfulBasis">, string> = {
  CONSENT: "Consent",
  PUBLIC_TASK: "Public task",
  CONTRACT: "Contract",
  LEGAL_OBLIGATION: "Legal obligation",
  LEGITIMATE_INTERESTS: "Legitimate interests",
};
const POLICY_LABELS = {
  EVENTS: "Keep the keystrokes, for replay and appeals",
  NO_TEXT: "Delete the text once it is analysed",
};

async function countExpiringSessions(days: number | null, enrolled: boolean): Promise<number> {
  if (days === null) return 0;
  return (
    await sendRequest(EXPIRING_QUERY, { before: new Date(Date.now() - days * MS_PER_DAY).toISOString(), enrolled })
  ).sessions.totalCount;
}

function RetentionCard({ institution, onChanged }: { institution: Institution; onChanged(): void }): VNode {
  const [pending, setPending] = useState<{ input: Retention; expiringCount: number }>();
  async function saveRetention(input: Retention): Promise<void> {
    await sendRequest(UPDATE_MUTATION, { input });
    setPending(undefined);
    onChanged();
  }
  /** A period that existing sessions exceed erases them within seconds, so it needs a confirmation. */
  async function checkRetention(form: FormData): Promise<void> {
    const [retentionDays, enrolledRetentionDays] = ["retentionDays", "enrolledRetentionDays"].map((name) =>
      readText(form, name) ? Number(form.get(name)) : null,
    );
    const input = {
      retentionDays,
      enrolledRetentionDays,
      storagePolicy: form.get("storagePolicy") as Enum<"StoragePolicy">,
    };
    const expiringCount =
      (await countExpiringSessions(retentionDays, false)) +
      (await countExpiringSessions(enrolledRetentionDays ?? retentionDays, true));
    if (expiringCount === 0) await saveRetention(input);
    else setPending({ input, expiringCount });
  }
  return (
    <Card
      title="Retention"
      hint="Periods run from a session's first keystroke. Handed-in text and marks are kept apart from the typing, and don't expire."
    >
      <Form
        submitLabel="Save retention"
        doneText={
          pending
            ? `Not saved yet: these periods would erase ${formatCount(pending.expiringCount, "session")} at once.`
            : "Saved."
        }
        onSubmit={checkRetention}
      >
        <Field
          label="Days to keep typing"
          name="retentionDays"
          type="number"
          min={1}
          defaultValue={String(institution.retentionDays ?? "")}
          hint="Leave it empty for no limit."
        />
        <Field
          label="Days to keep enrolled typing"
          name="enrolledRetentionDays"
          type="number"
          min={1}
          defaultValue={String(institution.enrolledRetentionDays ?? "")}
          hint="Leave it empty for the same period."
        />
        <SelectField
          label="In new sessions"
          name="storagePolicy"
          options={POLICY_LABELS}
          defaultValue={institution.storagePolicy}
        />
      </Form>
      {pending && (
        <ConfirmButton
          label={`Save and erase ${formatCount(pending.expiringCount, "session")}`}
          warning="Their typing, findings and decisions can't be brought back."
          onConfirm={() => saveRetention(pending.input)}
        />
      )}
    </Card>
  );
}

export function Privacy(): VNode {
  const loadState = useQuery(PRIVACY_QUERY, {});
  const publishNotice = (form: FormData): Promise<void> =>
    sendRequest(PUBLISH_MUTATION, {
      input: { text: readText(form, "text"), lawfulBasis: form.get("lawfulBasis") as Enum<"LawfulBasis"> },
    }).then(loadState.reload);
  return (
    <AsyncContent state={loadState} subject="the settings">
      {({ institution }) => {
        const { notice } = institution;
        return (
          <>
            <Card
              title="Notice"
              hint={
                notice
                  ? `Version ${notice.version}, published ${formatDateTime(notice.publishedAt)}.`
                  : "None is published, so students see the text below. Adapt it with your data protection officer."
              }
            >
              <Form submitLabel="Publish notice" doneText="Published." onSubmit={publishNotice}>
                <Field
                  label="What students read"
                  name="text"
                  rows={10}
                  required
                  defaultValue={notice?.text ?? DEFAULT_NOTICE}
                  hint="After a change, students are asked to agree again, so don't publish during an exam."
                />
                <SelectField
                  label="Lawful basis"
                  name="lawfulBasis"
                  options={BASIS_LABELS}
                  defaultValue={notice?.lawfulBasis}
                />
              </Form>
            </Card>
            <RetentionCard institution={institution} onChanged={loadState.reload} />
          </>
        );
      }}
    </AsyncContent>
  );
}
