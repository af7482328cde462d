import type { VNode } from "preact";
import { useAction } from "../../shared/use-action.js";
import { sendRequest } from "../api/client.js";
import { graphql } from "../api/graphql.js";
import { Card } from "../components/Card.js";
import { Switch } from "../components/Switch.js";

const SET_AUTO_ENROLL_MUTATION = graphql(`
  mutation SetAutoEnroll($courseId: ID!, $enabled: Boolean!) {
    setAutoEnroll(courseId: $courseId, enabled: $enabled) {
      id
    }
  }
`);

const HINT =
  "A student's first session is then taken on trust, and later ones join it only when they match strongly. " +
  "Nobody saw who typed them, and findings that rest on them say so.";

interface Props {
  courseId: string;
  isOn: boolean;
  onChanged(): void;
}

export function AutoEnrollCard({ courseId, isOn, onChanged }: Props): VNode {
  const toggleAction = useAction(() =>
    sendRequest(SET_AUTO_ENROLL_MUTATION, { courseId, enabled: !isOn }).then(onChanged),
  );
  return (
    <Card title="Automatic enrolment" class="screen-only">
      <div class="stack tight">
        <Switch isOn={isOn} action={toggleAction}>
          Enrol work as it is handed in
        </Switch>
        <p class="muted small">{HINT}</p>
      </div>
    </Card>
  );
}
