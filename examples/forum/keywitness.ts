// The running forum's calls to Keywitness, and its webhook receiver.
import { setTimeout as sleep } from "node:timers/promises";
import type { RequestHandler } from "express";
import { Webhook } from "standardwebhooks";
import { COURSE, type Post, posts, type Result } from "./course.js";
import { sendGraphql, ApiError } from "./graphql.js";
import { getRequiredSetting } from "./settings.js";

const RETRY_DELAY_MS = 5_000;
const apiKey = getRequiredSetting("FORUM_API_KEY");
const webhook = new Webhook(getRequiredSetting("FORUM_WEBHOOK_SECRET"));

/** The part of a webhook's body that the forum uses. */
interface Delivery {
  type: string;
  data: { sessionId: string } & Omit<Result, "reasons">;
}

function getSessionAddress(post: Post): { sessionId: string; userId: string; courseId: string } {
  return { sessionId: post.id, userId: post.author.id, courseId: COURSE.id };
}

/** The token is the browser's only credential. It can ingest into this one session and cannot read anything. */
export async function issueRecorderToken(post: Post): Promise<string> {
  const { createRecorderToken } = await sendGraphql<{ createRecorderToken: { token: string } }>(
    apiKey,
    "mutation ($input: RecorderTokenInput!) { createRecorderToken(input: $input) { token } }",
    { input: getSessionAddress(post) },
  );
  return createRecorderToken.token;
}

/**
 * `reviseSession` closes a new post's session, and adds a version to that of an edited post. With the user and the
 * course it also creates the session if the recorder sent nothing, so that such a post gets a result too.
 */
async function reviseSession(post: Post, recordingUnavailable: boolean): Promise<void> {
  await sendGraphql(
    apiKey,
    `mutation ($sessionId: ID!, $userId: ID!, $courseId: ID!, $text: String!, $recordingUnavailable: Boolean!) {
      reviseSession(
        sessionId: $sessionId, userId: $userId, courseId: $courseId
        finalText: $text, recordingUnavailable: $recordingUnavailable
      ) { id }
    }`,
    { ...getSessionAddress(post), text: post.html, recordingUnavailable },
  );
}

/**
 * Retries while Keywitness is overloaded or unreachable. Each attempt sends the post's latest text, so a retry can't
 * undo a later edit. A real forum would use its job queue for this.
 */
export async function submitPost(post: Post): Promise<void> {
  // If the forum can't reach Keywitness, the student's recorder probably couldn't either.
  let wasUnreachable = false;
  for (;;) {
    try {
      return await reviseSession(post, wasUnreachable);
    } catch (error) {
      if (error instanceof ApiError && error.code !== "TRY_LATER") {
        post.errorMessage = error.message;
        return;
      }
      wasUnreachable ||= !(error instanceof ApiError);
      await sleep(RETRY_DELAY_MS);
    }
  }
}

export async function enrollPost(post: Post): Promise<void> {
  await sendGraphql(apiKey, "mutation ($id: ID!) { enrollSession(sessionId: $id) { id } }", { id: post.id });
  post.isEnrolled = true;
}

/** A webhook delivery contains only reason codes; the API provides their messages. */
async function fetchReasons(post: Post): Promise<Result["reasons"]> {
  const { session } = await sendGraphql<{ session: { result: { verification: Pick<Result, "reasons"> } } }>(
    apiKey,
    "query ($id: ID!) { session(id: $id) { result { verification { reasons { message } } } } }",
    { id: post.id },
  );
  return session.result.verification.reasons;
}

/**
 * Requires the raw body, because the signature covers its exact bytes. If this throws, Keywitness retries the delivery.
 */
export const receiveResult: RequestHandler = async (request, response) => {
  let delivery: Delivery;
  try {
    delivery = webhook.verify(request.body, request.headers as Record<string, string>) as Delivery;
  } catch {
    response.status(401).send("The signature is wrong or too old.");
    return;
  }
  // A webhook receives the events of the whole institution, and may receive several for one session.
  const post = delivery.type === "session.analyzed" && posts.get(delivery.data.sessionId);
  if (post) post.result = { ...delivery.data, reasons: await fetchReasons(post) };
  response.status(204).end();
};
