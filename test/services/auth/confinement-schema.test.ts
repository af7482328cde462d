// Runs every query, mutation and subscription of the schema, with every field selected, as callers that are confined to
// one course, and with IDs from inside and outside it.
//
// A new field is tested without any change here, unless a test asks for one:
// - an argument of the type ID with a new name needs an entry in `buildArgumentValues`, as does any argument for which
//   an arbitrary value is rejected;
// - a field that no response reaches needs data in `createInside`, and a counterpart with CANARY in `createOutside`.
import { randomUUID } from "node:crypto";
import { buildClientSchema, getIntrospectionQuery } from "graphql";
import { Client, sendSubscription } from "../../support/client.js";
import { usePlatform } from "../../support/lti-launch.js";
import { OperationGenerator } from "../../support/schema-operations.js";
import { CANARY, createTwoCourses, GROUP_CANARY } from "../../support/two-courses.js";
import { waitUntilSettled } from "../../support/wait.js";

/** Stands for an ID that is not in use. Each call gets its own. */
const UNUSED_ID = Symbol("unused ID");

/** The root fields that every confined caller is refused, although their scope isn't ADMIN. */
const UNCONFINED_ONLY_FIELDS = ["Mutation.declareSecretPhrase"];

/** Session IDs are unique in an institution, so this is the one answer that an unused ID doesn't get. */
const ID_IN_USE_ERROR = 'CONFLICT: Session "ID" has an ID that is in use outside this key\'s course.';

const SETUP_TIMEOUT_MS = 600_000;

const fixture = usePlatform();
let world, generator, calls, tutorCalls, outsideBefore, outsideAfter, guestSession, newUserSession;

function buildArgumentValues({ inside, outside }) {
  const sessionId = [
    "ada-essay",
    "ada-irregular",
    "gus-essay",
    `${GROUP_CANARY}-otto`,
    ...outside.sessionIds,
    UNUSED_ID,
  ];
  const userId = ["ada", "olga", "otto", UNUSED_ID];
  const courseId = [inside.courseId, outside.courseId];
  const submissionId = [inside.submissionId, inside.otherGroupSubmissionId, outside.submissionId];
  const activityId = [inside.activityId, outside.activityId];
  return {
    variants: {
      sessionId,
      userId,
      courseId,
      challengeId: [inside.challengeId, outside.challengeId],
      ids: [["ada-essay", ...outside.sessionIds]],
      search: [`${CANARY} name`],
      "session.id": sessionId,
      "user.id": userId,
      "course.id": courseId,
      "assignment.id": [inside.assignmentId, outside.assignmentId],
      "submission.id": submissionId,
      "markSubmission.id": submissionId,
      "reopenSubmission.id": [inside.reopenableId, outside.submissionId],
      "updateAssignment.id": activityId,
      "deleteAssignment.id": [inside.disposableId, outside.disposableId],
      assignmentId: activityId,
      userIds: [["ada"], ["otto"]],
    },
    constants: {
      "ingestEvents.batch": 7,
      "declareSecretPhrase.phraseId": "phrase",
      "ingestEvents.phraseId": null,
      released: true,
      streamId: null,
      first: 20,
      "recordConsent.noticeVersion": 1,
      "trie.prefix": CANARY.slice(0, 4),
      "trie.depth": CANARY.length,
    },
  };
}

function isOutsideValue(value) {
  const { userIds, sessionIds, ...ids } = world.outside;
  return [...userIds, ...sessionIds, ...Object.values(ids), `${CANARY} name`].includes(value);
}

const formatArguments = (combination) =>
  combination.map(({ path, value }) => `${path.join(".")}: ${String(value)}`).join(", ");

const requiresAdmin = ({ description }) => description.endsWith("Scope: ADMIN.");

/** In the returned response, each of the arguments that is unused or from outside is replaced by `ID`. */
async function sendOperation(client, rootField, combination, maxDepth = Infinity) {
  const entries = combination.map(({ path, value }) => ({ path, value: value === UNUSED_ID ? randomUUID() : value }));
  const operation = generator.buildOperation(rootField, entries, maxDepth);
  const response = await (rootField.operationType === "subscription"
    ? sendSubscription(client, operation)
    : client.send(operation.query, operation.variables));
  generator.recordResponse(response.data);
  let json = JSON.stringify(response);
  for (const [index, { value }] of entries.entries()) {
    if (combination[index].value === UNUSED_ID || isOutsideValue(value)) json = json.replaceAll(value, "ID");
  }
  const { data = null, errors = [] } = JSON.parse(json);
  return {
    json,
    argumentValues: entries.flatMap(({ value }) => value),
    data,
    errors: errors.map(({ extensions, message }) => `${extensions?.code}: ${message}`),
  };
}

/** A call with an argument from outside has a `control`: the response when an unused ID takes its position. */
async function runRootField(callerName, client, rootField) {
  const { operationType, coordinate, field } = rootField;
  const responses = new Map();
  const sendOnce = async (combination, maxDepth) => {
    const cacheKey = `${maxDepth} ${formatArguments(combination)}`;
    if (!responses.has(cacheKey))
      responses.set(cacheKey, await sendOperation(client, rootField, combination, maxDepth));
    return responses.get(cacheKey);
  };
  const combinations = generator.listArgumentCombinations(field);
  const rootCalls = [];
  for (const combination of generator.skippedFields.has(coordinate) ? combinations.slice(0, 1) : combinations) {
    // After one success, a mutation or a filtered query would only return the same objects, so it selects less.
    // So does the teacher, whose confinement equals the key's.
    const isRepetition = operationType === "mutation" || combination.length > combinations[0].length;
    const hasSucceeded = rootCalls.some(({ errors }) => errors.length === 0);
    const maxDepth = (isRepetition && hasSucceeded) || client === world.teacher ? 1 : Infinity;
    const response = await sendOnce(combination, maxDepth);
    const controlArguments = combination.map(({ path, value }) => ({
      path,
      value: isOutsideValue(value) ? UNUSED_ID : value,
    }));
    const isCrossing = combination.some(({ value }) => isOutsideValue(value));
    const control = isCrossing ? await sendOnce(controlArguments, maxDepth) : null;
    rootCalls.push({
      label: `${callerName}: ${coordinate}(${formatArguments(combination)})`,
      rootField,
      ...response,
      control,
    });
  }
  return rootCalls;
}

/** The rows that belong to the outside course, its sessions or its own users, from every table that refers to them. */
async function readOutsideRows() {
  const { courseId, userIds, submissionId } = world.outside;
  const runSql = (text, values) => fixture.installation.runSql(text, values);
  const selectIds = async (text, values) => (await runSql(`SELECT id FROM ${text}`, values)).map(({ id }) => id);
  const idsByColumn = {
    courseId: await selectIds('"Course" WHERE "externalId" = $1', [courseId]),
    userId: await selectIds('"User" WHERE "externalId" = ANY($1)', [userIds]),
    sessionId: await selectIds('"Session" WHERE "externalId" LIKE $1 OR "externalId" = $2', [
      `${CANARY}%`,
      submissionId,
    ]),
  };
  const references = await runSql(
    `SELECT table_name AS table, column_name AS column FROM information_schema.columns
     WHERE table_schema = current_schema() AND column_name = ANY($1) AND data_type = 'integer'`,
    [Object.keys(idsByColumn)],
  );
  const selections = [
    // A guest session is the course's own. Results and trust follow the profile of a member of both courses.
    ...references
      .filter(({ table }) => !["Session", "Result", "Trust"].includes(table))
      .map(({ table, column }) => [table, column, idsByColumn[column]]),
    ["Course", "id", idsByColumn.courseId],
    ["User", "id", idsByColumn.userId],
    ["Session", "id", idsByColumn.sessionId],
    ["LtiSubmission", "externalId", [submissionId]],
    ["LtiAssignment", "courseId", [courseId]],
  ];
  const rows = {};
  for (const [table, column, ids] of selections) {
    // The gradebook's delivery state changes in the background.
    const text = `SELECT to_jsonb(t) - 'gradebook' AS row FROM "${table}" t WHERE "${column}" = ANY($1) ORDER BY 1`;
    rows[`${table}.${column}`] = await runSql(text, [ids]);
  }
  const consentQuery = '{ olga: consent(userId: "olga") { state } ada: consent(userId: "ada") { state } }';
  return { ...rows, consent: await fixture.admin.query(consentQuery) };
}

/** Reads every field of a session, without times, the user's ID, and the fields that show whether they are a member. */
async function readSessionOfUser(userId) {
  const rootField = generator.listRootFields("query").find(({ field }) => field.name === "session");
  const { json } = await sendOperation(world.key, rootField, [{ path: ["id"], value: `${userId}-essay` }]);
  const isOmitted = (name) => name.endsWith("At") || ["guest", "course", "courses", "endCursor"].includes(name);
  return JSON.parse(json.replaceAll(`"${userId}`, '"USER'), (name, value) => (isOmitted(name) ? undefined : value));
}

beforeAll(async () => {
  world = await createTwoCourses(fixture);
  await waitUntilSettled(fixture.admin);
  const schema = buildClientSchema(await fixture.admin.query(getIntrospectionQuery()));
  generator = new OperationGenerator(schema, buildArgumentValues(world));
  const tokenQuery = 'mutation { createRecorderToken(input: { sessionId: "gus-essay", userId: "gus" }) { token } }';
  const recorder = new Client(fixture.server.url, (await world.key.query(tokenQuery)).createRecorderToken.token);

  outsideBefore = await readOutsideRows();
  guestSession = await readSessionOfUser("gus");
  newUserSession = await readSessionOfUser("ned");
  calls = [];
  tutorCalls = [];
  for (const operationType of ["query", "subscription", "mutation"]) {
    for (const [callerName, client] of Object.entries({
      tutor: world.tutor,
      key: world.key,
      teacher: world.teacher,
      recorder,
    })) {
      // A field that the caller lacks the scope for would make its parents null, and so hide the other fields.
      const { scopes } = (await client.query("{ viewer { scopes } }")).viewer;
      generator.skippedFields = listForbiddenFields(schema, scopes);
      for (const rootField of generator.listRootFields(operationType).filter(({ field }) => !requiresAdmin(field))) {
        const rootCalls = await runRootField(callerName, client, rootField);
        calls.push(...rootCalls);
        if (client === world.tutor) tutorCalls.push(...rootCalls);
      }
    }
  }
  generator.skippedFields = listForbiddenFields(schema, (await world.key.query("{ viewer { scopes } }")).viewer.scopes);
  outsideAfter = await readOutsideRows();
}, SETUP_TIMEOUT_MS);

/** The coordinates of the fields whose description names only scopes that are not in `scopes`. */
function listForbiddenFields(schema, scopes) {
  const coordinates = Object.values(schema.getTypeMap()).flatMap((type) =>
    Object.values(type.getFields?.() ?? {})
      .filter(({ description }) =>
        /Scope: ([A-Z_ or]+)\.$/
          .exec(description)?.[1]
          .split(" or ")
          .every((scope) => !scopes.includes(scope)),
      )
      .map(({ name }) => `${type.name}.${name}`),
  );
  return new Set(coordinates);
}

const listRootFields = () => ["query", "mutation", "subscription"].flatMap((type) => generator.listRootFields(type));

test("every root field succeeds for some caller and arguments, and every field below it is reached", () => {
  const allowed = listRootFields().filter(
    ({ field, coordinate }) => !requiresAdmin(field) && !UNCONFINED_ONLY_FIELDS.includes(coordinate),
  );
  const failures = allowed.flatMap(({ coordinate }) => {
    const ownCalls = calls.filter(({ rootField }) => rootField.coordinate === coordinate);
    return ownCalls.some(({ errors }) => errors.length === 0) ? [] : [`${ownCalls[0].label}: ${ownCalls[0].errors[0]}`];
  });
  expect(failures).toEqual([]);
  expect(generator.listUnreachedFields(allowed)).toEqual([]);
});

test("no call fails for a reason that would hide a leak", () => {
  const isExpected = (error) => /^(FORBIDDEN|NOT_FOUND|CONFLICT):/.test(error);
  expect(
    calls.flatMap(({ label, errors }) =>
      errors.filter((error) => !isExpected(error)).map((error) => `${label}: ${error}`),
    ),
  ).toEqual([]);
});

test("a confined key is refused every field that acts on the whole institution", async () => {
  const refused = listRootFields().filter(
    ({ field, coordinate }) => requiresAdmin(field) || UNCONFINED_ONLY_FIELDS.includes(coordinate),
  );
  const { variants, constants } = buildArgumentValues(world);
  const anyId = { id: "any", actorId: "any", roleId: "any", deploymentIds: [] };
  const adminGenerator = new OperationGenerator(generator.schema, { variants, constants: { ...constants, ...anyId } });
  for (const rootField of refused) {
    const [combination] = adminGenerator.listArgumentCombinations(rootField.field);
    const entries = combination.map(({ path, value }) => ({ path, value: value === UNUSED_ID ? "any" : value }));
    const { query, variables } = adminGenerator.buildOperation(rootField, entries, 0);
    const { errors } = await world.key.send(query, variables);
    expect([rootField.coordinate, errors[0].extensions.code]).toEqual([rootField.coordinate, "FORBIDDEN"]);
  }
});

test("no response has a name, an ID or a word from outside the course", () => {
  const pattern = new RegExp(`.{0,80}${CANARY}.{0,20}`, "i");
  const leaks = calls.filter(({ json }) => json.toLowerCase().includes(CANARY));
  expect(leaks.map(({ label, json }) => `${label}: ${pattern.exec(json)}`)).toEqual([]);
});

test("a group's tutor reads nothing of another group's student, and no call that names one succeeds", () => {
  const otherGroupIds = ["otto", `${GROUP_CANARY}-otto`, world.inside.otherGroupSubmissionId];
  const listLeaks = (ownCalls) =>
    ownCalls.filter(({ data }) => /goldfinch|"otto"/i.test(JSON.stringify(data))).map(({ label }) => label);
  expect(listLeaks(tutorCalls)).toEqual([]);
  expect(listLeaks(calls).length).toBeGreaterThan(10);
  const crossings = tutorCalls.filter(
    ({ rootField, argumentValues }) =>
      rootField.operationType === "mutation" && argumentValues.some((value) => otherGroupIds.includes(value)),
  );
  expect(crossings.length).toBeGreaterThan(5);
  expect(crossings.filter(({ errors }) => errors.length === 0).map(({ label }) => label)).toEqual([]);
});

test("an ID from outside the course gets the same answer as an unused one", () => {
  const crossings = calls.filter(({ control, errors }) => control && errors[0] !== ID_IN_USE_ERROR);
  expect(crossings.length).toBeGreaterThan(100);
  for (const { label, rootField, data, errors, control } of crossings) {
    expect({ label, errors }).toEqual({ label, errors: control.errors });
    // A mutation's data includes the effects of the calls before it.
    if (rootField.operationType !== "mutation") expect({ label, data }).toEqual({ label, data: control.data });
  }
});

test("a session recorded for a user from outside reads like the same typing of a new user", () => {
  expect(guestSession.data.session.result.verification.finding.kind).toBe("NOT_ENROLLED");
  expect(guestSession).toEqual(newUserSession);
});

test("no mutation changes anything outside the course", () => {
  expect(outsideBefore["Enrollment.sessionId"]).toHaveLength(4);
  expect(outsideAfter).toEqual(outsideBefore);
});
