// The API operations that have no target. The baseline of each is the empty query.
import { RECOMMENDED_SAMPLE_COUNT } from "../../src/engine/phrase/parameters.js";
import { simulatedTypist, simulateTyping } from "../../src/engine/simulation/index.js";
import { buildIngestBody } from "../harness/api-client.js";
import type { Figure } from "../harness/figures.js";
import { measureMedianMs, createRange } from "../harness/measure.js";
import { CLOSE_MUTATION, ENROLL_MUTATION, QUEUE_QUERY, VERIFICATION_QUERY } from "../harness/queries.js";
import { COURSE_ID, type Probe, type SeededServer } from "../harness/seeded-server.js";
import { PROBE_KEYSTROKE_COUNT, type BenchmarkContext, SCALE_FACTOR } from "../harness/benchmark-context.js";

const TIMED_REQUEST_COUNT = 5;
const PHRASE = "correct horse battery";

/**
 * `$id` is a session and `$user` its user, who has one enrolled essay. The last two must stay last: they change data
 * that the others read.
 */
const REQUESTS: Record<string, string> = {
  Verification: VERIFICATION_QUERY,
  Explanation: "query($id:ID!){verification(sessionId:$id){explanation(first:10){digraphs{against{label weight}}}}}",
  "Passages and their authors": "query($id:ID!){authorship(sessionId:$id){passages{from to author{id}}}}",
  "Ranking by context tree, with word tables":
    "query($id:ID!){authorship(sessionId:$id,method:CONTEXT_TREE,first:3){candidates{votes wordTable{word md}}}}",
  "Trust, from the first key": "query($id:ID!){session(id:$id){trust{level alarm}}}",
  Composition: "query($id:ID!){session(id:$id){composition{text pauses shares{origin share}}}}",
  "Timing features": "query($id:ID!){session(id:$id){features{typingDifficulty pr{mean entropy} pp{mean entropy}}}}",
  "Issuing a challenge": "mutation($user:ID!){issueChallenge(userId:$user){text}}",
  "Key events read back": "query($id:ID!){session(id:$id){events(first:100000){type time code}}}",
  "A branch of a trie": 'query($user:ID!){user(id:$user){trie(prefix:"th",depth:2){path timings{PR RP}}}}',
  "A user's export": "query($user:ID!){exportUser(userId:$user)}",
  "A page of the queue": QUEUE_QUERY,
  Closing: CLOSE_MUTATION,
  "Erasing a session": "mutation($id:ID!){eraseSession(sessionId:$id){__typename}}",
};

/** Enrolls a phrase for a simulated typist, then measures ingesting and verifying an attempt. */
async function measurePhraseAttemptMs({ api }: SeededServer): Promise<number> {
  const sendAttempt = async (seed: number, followUpQuery: string): Promise<void> => {
    const address = { sessionId: `attempt-${seed}`, userId: "phrase-typist", phraseId: "shared", batch: 0 };
    await api.postBody(buildIngestBody(address, JSON.stringify(simulateTyping(simulatedTypist(1), PHRASE, { seed }))));
    await api.query(followUpQuery, { id: address.sessionId });
  };
  for (const seed of createRange(RECOMMENDED_SAMPLE_COUNT)) await sendAttempt(seed, ENROLL_MUTATION);
  return measureMedianMs(createRange(TIMED_REQUEST_COUNT), (seed) =>
    sendAttempt(RECOMMENDED_SAMPLE_COUNT + seed, VERIFICATION_QUERY),
  );
}

/** Uses the first users, because some later essays yield no profile and their users cannot be challenged. */
async function ingestProbesForFirstUsers(
  server: SeededServer,
  count: number,
  keystrokeCount: number,
): Promise<Probe[]> {
  const probes: Probe[] = [];
  for (const userId of server.userIds.slice(0, count))
    probes.push(await server.ingestProbe(userId, keystrokeCount, COURSE_ID));
  return probes;
}

/** Each answer has its own challenge. The text does not match the challenge, which does not affect the duration. */
async function measureChallengeAnswerMs(server: SeededServer, keystrokeCount: number): Promise<number> {
  const issueMutation = "mutation($user:ID!){issued:issueChallenge(userId:$user){id}}";
  const answers: object[] = [];
  for (const { id, userId } of await ingestProbesForFirstUsers(server, TIMED_REQUEST_COUNT, keystrokeCount)) {
    answers.push({
      id,
      challenge: (await server.api.query<{ issued: { id: string } }>(issueMutation, { user: userId })).issued.id,
    });
  }
  const answerMutation =
    "mutation($id:ID!,$challenge:ID!){answerChallenge(sessionId:$id,challengeId:$challenge){outcome}}";
  return measureMedianMs(answers, (variables) => server.api.query(answerMutation, variables));
}

/** Measures erasing users that are created for this purpose, each with one enrolled session. */
async function measureErasureMs(server: SeededServer, keystrokeCount: number): Promise<number> {
  const userIds = createRange(TIMED_REQUEST_COUNT).map((index) => `erased-${index}`);
  for (const user of userIds)
    await server.api.query(ENROLL_MUTATION, { id: (await server.ingestProbe(user, keystrokeCount, COURSE_ID)).id });
  return measureMedianMs(userIds, (user) =>
    server.api.query("mutation($user:ID!){eraseUser(userId:$user){__typename}}", { user }),
  );
}

export async function* measureFeatures(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite, largeSite } = context.sizes;
  for (const [userCount, keystrokeCount] of [
    [smallSite, PROBE_KEYSTROKE_COUNT],
    [largeSite, SCALE_FACTOR * PROBE_KEYSTROKE_COUNT],
  ]) {
    const server = await context.getSeededServer(userCount);
    const [warmUp, ...probes] = await ingestProbesForFirstUsers(server, 1 + TIMED_REQUEST_COUNT, keystrokeCount);
    const baseline = await server.api.measureEmptyQuery();
    const createFigure = (name: string, value: number): Figure => {
      return { work: `${name}: ${keystrokeCount} keystrokes, ${userCount} users`, value, unit: "ms", baseline };
    };
    for (const [name, query] of Object.entries(REQUESTS)) {
      const sendQuery = ({ id, userId }: typeof warmUp): Promise<unknown> =>
        server.api.query(query, { id, user: userId, courseId: COURSE_ID });
      await sendQuery(warmUp);
      yield createFigure(name, await measureMedianMs(probes, sendQuery));
    }
    yield createFigure("Answering a challenge", await measureChallengeAnswerMs(server, keystrokeCount));
    yield createFigure("Erasing a user", await measureErasureMs(server, keystrokeCount));
    yield {
      work: `A pass phrase, sent and verified: ${userCount} users`,
      value: await measurePhraseAttemptMs(server),
      unit: "ms",
      baseline,
    };
  }
}
