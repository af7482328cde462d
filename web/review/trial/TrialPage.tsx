import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Page } from "../components/Page.js";
import { buildHref, updateRouteQuery, useRoute } from "../shell/route.js";
import { EnrollStep } from "./EnrollStep.js";
import { EraseTrialsCard } from "./EraseTrialsCard.js";
import { Introduction } from "./Introduction.js";
import { TestStep, TrialVerdict } from "./TestStep.js";
import { buildTrialId, generateRandomName } from "./trial.js";

const STEP_LABELS = { enroll: "Enrol", test: "Swap typists", done: "See the finding" };

function showStep(step: keyof typeof STEP_LABELS): void {
  updateRouteQuery({ step, turn: generateRandomName() });
}

/** The trial's state is in the route's query string, so that Back from the session report returns to it. */
export function TrialPage(): VNode {
  const { query } = useRoute();
  const [trial, step, turn] = ["trial", "step", "turn"].map((name) => query.get(name) ?? "");
  // Each turn is one session, which a reload continues in a new stream.
  const ids = { userId: buildTrialId(trial), sessionId: buildTrialId(trial, turn) };
  const [failureMessage, setFailureMessage] = useState("");
  function repeatEnrollStep(message: string): void {
    setFailureMessage(message);
    showStep("enroll");
  }
  return (
    <div class="narrow">
      <Page title="Try it" subtitle="See whether Keywitness can tell you from a colleague.">
        <ol class="steps">
          {Object.entries(STEP_LABELS).map(([name, label]) => (
            <li key={name} aria-current={name === step ? "step" : undefined}>
              {label}
            </li>
          ))}
        </ol>
        {!(step in STEP_LABELS) && (
          <Introduction onStart={(trial) => updateRouteQuery({ trial, step: "enroll", turn: generateRandomName() })} />
        )}
        {step === "enroll" && (
          <EnrollStep
            key={turn}
            {...ids}
            failureMessage={failureMessage}
            onMoreNeeded={repeatEnrollStep}
            onDone={() => showStep("test")}
          />
        )}
        {step === "test" && <TestStep key={turn} {...ids} onDone={() => updateRouteQuery({ step: "done" })} />}
        {step === "done" && <TrialResult sessionId={buildTrialId(trial, turn)} />}
        {step !== "enroll" && step !== "test" && (
          <EraseTrialsCard
            key="erase"
            userId={trial ? ids.userId : undefined}
            onErased={() => location.replace(buildHref("try"))}
          />
        )}
      </Page>
    </div>
  );
}

function TrialResult({ sessionId }: { sessionId: string }): VNode {
  return (
    <>
      <TrialVerdict sessionId={sessionId} />
      <div class="row">
        <button onClick={() => showStep("test")}>Try another typist</button>
        <a href={buildHref("sessions", sessionId)}>Open the full report</a>
      </div>
    </>
  );
}
