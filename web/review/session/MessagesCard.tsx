import type { VNode } from "preact";
import { sort } from "d3-array";
import { Card } from "../components/Card.js";
import { formatDateTime, getDisplayName } from "../messages/format.js";
import type { Session } from "./session.js";

/** Shows the messages that were released to the student, and the student's replies. Null if there are none. */
export function MessagesCard({ session: { reviews = [], replies = [], user } }: { session: Session }): VNode | null {
  const messages = [
    ...reviews
      .filter(({ released, message }) => released && message !== "")
      .map(({ reviewerName, reviewedAt, message }) => ({
        author: reviewerName,
        sentAt: reviewedAt,
        text: message,
        isReply: false,
      })),
    ...replies.map(({ sentAt, text }) => ({ author: getDisplayName(user), sentAt, text, isReply: true })),
  ];
  if (messages.length === 0) return null;
  return (
    <Card title="Messages with the student" class="page-breakable">
      <ol class="messages">
        {sort(messages, ({ sentAt }) => sentAt).map(({ author, sentAt, text, isReply }, index) => (
          <li key={index} class={`notice ${isReply ? "from-student" : ""}`}>
            <p class="small muted">
              <bdi>{author}</bdi>, {formatDateTime(sentAt)}
            </p>
            <p class="preserve-whitespace">{text}</p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
