import type { VNode } from "preact";
import { useViewer } from "../api/viewer.js";
import { Card } from "../components/Card.js";
import { formatDateTime } from "../messages/format.js";

/** Context for a reader who has only the printed report, such as an appeal panel. */
export function ReportNotes(): VNode {
  return (
    <Card title="About this report" class="print-only">
      <p>
        Keywitness compares how long keys were held, and the gaps between them, with typing that was enrolled as the
        student's own. It speaks of who pressed the keys, not of whose ideas they were. It makes errors in both
        directions, so no finding should decide a case by itself, and the student should be heard.
      </p>
      <p>
        A finding can change when the enrolled typing does. Other students' names and the student's own timings are left
        out, so that the report can be shared with the student.
      </p>
      <p class="muted small">
        Prepared for {useViewer().name}, {formatDateTime(new Date().toISOString())}.
      </p>
    </Card>
  );
}
