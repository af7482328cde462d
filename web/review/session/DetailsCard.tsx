import type { VNode } from "preact";
import { Card } from "../components/Card.js";
import { DescriptionList } from "../components/DescriptionList.js";
import { formatDateTime, formatDecimal, formatDuration, formatNumber } from "../messages/format.js";
import type { Session, Verification } from "./session.js";

function describeDevices({ streams }: Session): string {
  const details = streams.flatMap(({ device }) => [
    device?.platform,
    device?.keyboard,
    device?.touch && "touch screen",
  ]);
  return [...new Set(details.filter(Boolean))].join(", ");
}

function formatWritingStatistics({ composition, keystrokeCount }: Session): Record<string, string> {
  return {
    "Time writing": formatDuration(composition.activeMs),
    Keystrokes: formatNumber(keystrokeCount),
    Revisions: formatNumber(composition.revisions),
    Pauses: formatNumber(composition.pauses),
    "Longest pause": formatDuration(composition.longestPauseMs),
    "Times away from the text": formatNumber(composition.focusLosses),
  };
}

interface Props {
  session: Session;
  verification?: Verification | null;
}

export function DetailsCard({ session, verification }: Props): VNode {
  return (
    <Card title="Details">
      {session.missingBatches.length > 0 && (
        <p class="notice small">Part of the recording never arrived, as when a connection fails.</p>
      )}
      {session.lateBatchCount > 0 && (
        <p class="notice small">Part of the recording arrived after the work was handed in.</p>
      )}
      {session.storagePolicy === "NO_TEXT" && session.closedAt && !session.textDeletedAt && (
        <p class="notice small">
          The text is deleted once the analysis is complete. If part of the recording is missing, that waits for up to
          three days, and the finding can still change.
        </p>
      )}
      <DescriptionList
        class="description-list"
        entries={{
          "Session ID": session.id,
          "Student ID": session.user.id,
          Started: formatDateTime(session.createdAt),
          ...(session.textDeletedAt || session.storagePolicy === "SECRET" ? {} : formatWritingStatistics(session)),
          "Typed on": describeDevices(session) || null,
          "Score (0 is neutral)": typeof verification?.score === "number" && formatDecimal(verification.score),
          Engine: verification?.engineVersion,
        }}
      />
    </Card>
  );
}
