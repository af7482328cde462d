// The LTI Advantage services: rosters, the gradebook and deep linking.
import { captureError } from "../../support/client.js";
import { markSubmission, queryCourse, querySubmissions, submitWork } from "../../support/lti-coursework.js";
import { launchAsInstructor, launchTool, openWritingPage, usePlatform } from "../../support/lti-launch.js";
import { AGS, DL, formatRoleUri, LTI } from "../../support/lti-platform.js";
import { waitUntil } from "../../support/wait.js";

const fixture = usePlatform();

/** Resolves to the course's first submission, once it is in `state`. */
function waitForGradebookState(course, state) {
  return waitUntil(async () => {
    const [submission] = await querySubmissions(fixture.platform, fixture.admin, course, "gradebook gradebookError");
    return submission.gradebook === state && submission;
  });
}

test("an instructor's launch copies every page of active students, and an invalid roster changes nothing", async () => {
  const createMember = (id, as, status) => ({ user_id: id, name: `Name ${id}`, roles: [formatRoleUri(as)], status });
  const launchAndListNames = async () => {
    const teacher = await launchAsInstructor(fixture.platform, { course: "big" });
    return (await queryCourse(fixture.platform, teacher, "big", "users { nodes { name } }")).users.nodes.map(
      ({ name }) => name,
    );
  };
  const others = [createMember("m2", "Instructor"), createMember("m3", "Learner", "Inactive")];
  fixture.platform.members.big = [
    createMember("m1", "Learner"),
    ...others,
    createMember(4, "Learner"),
    createMember("m5", "Learner", "Active"),
  ];
  await waitUntil(async () => (await launchAndListNames()).length > 0);
  expect(await launchAndListNames()).toEqual(["Name 4", "Name m1", "Name m5"]);

  fixture.platform.nextRosterPageUrl = `${fixture.server.url}/readyz`;
  expect(await launchAndListNames()).toHaveLength(3);
  await waitUntil(() =>
    fixture.server.stderr.includes(
      `"The URL of the roster's next page must have the origin ${fixture.platform.url}.","msg":"roster not synced"`,
    ),
  );
  fixture.platform.nextRosterPageUrl = null;
  fixture.platform.members.big = [createMember("m1", "Learner")];
  fixture.platform.accessTokens.clear();
  await waitUntil(async () => (await launchAndListNames()).join() === "Name m1");
});

test("the gradebook receives a submission without a mark, then the teacher's latest mark", async () => {
  const id = await submitWork(fixture.platform, { user: "gina", course: "marks" });
  await waitForGradebookState("marks", "SENT");
  expect(fixture.platform.getScores("gina")).toEqual([
    {
      link: "essay",
      userId: "gina",
      activityProgress: "Submitted",
      gradingProgress: "PendingManual",
      timestamp: expect.stringMatching(/\.\d{3}Z$/),
      submission: { submittedAt: expect.any(String) },
    },
  ]);
  const teacher = await launchAsInstructor(fixture.platform, { course: "marks" });
  await markSubmission(teacher, id, 70);
  expect(await markSubmission(teacher, id, 0, "See me.")).toEqual({
    markSubmission: { mark: 0, gradebook: "PENDING" },
  });
  await waitForGradebookState("marks", "SENT");
  expect(fixture.platform.getScores("gina").at(-1)).toMatchObject({
    gradingProgress: "FullyGraded",
    scoreGiven: 0,
    scoreMaximum: 100,
    comment: "See me.",
  });
});

test("a failed delivery to the gradebook is reported and retried", async () => {
  fixture.platform.gradebookStatus = 503;
  await submitWork(fixture.platform, { user: "hugo", course: "down" });
  expect((await waitForGradebookState("down", "FAILED")).gradebookError).toBe(
    "The platform's gradebook responded with HTTP 503.",
  );
  fixture.platform.gradebookStatus = 204;
  expect((await waitForGradebookState("down", "SENT")).gradebookError).toBeNull();
});

test("a score whose job is lost, as in a restored backup, is sent when a server starts", async () => {
  const id = await submitWork(fixture.platform, { user: "iris", course: "restored" });
  await waitForGradebookState("restored", "SENT");
  await fixture.installation.runSql(
    `UPDATE "LtiSubmission" SET mark = 9, gradebook = 'PENDING', "scoredAt" = "scoredAt" + interval '1 second' WHERE "externalId" = $1`,
    [id],
  );
  const env = { KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true", DATABASE_URL: fixture.installation.connectionUrl };
  const secondServer = await fixture.installation.serve(env);
  await waitForGradebookState("restored", "SENT");
  expect(fixture.platform.getScores("iris").at(-1).scoreGiven).toBe(9);
  await secondServer.stop();
});

test("work on a link with no gradebook column can be marked, and is reported once the link has one", async () => {
  const id = await submitWork(fixture.platform, {
    user: "ines",
    course: "late",
    claims: { [`${AGS}/claim/endpoint`]: null },
  });
  expect(await markSubmission(fixture.admin, id, 55.5)).toEqual({
    markSubmission: { mark: 55.5, gradebook: "NOT_LINKED" },
  });
  await launchAsInstructor(fixture.platform, { course: "late" });
  await waitForGradebookState("late", "SENT");
  expect(fixture.platform.getScores("ines")).toMatchObject([{ scoreGiven: 55.5 }]);
});

test("deep linking creates an assignment, and each copy of its link gets a separate one", async () => {
  const launch = { user: "tess", as: "Instructor", course: "linked", deepLink: true };
  const assignmentInput = { title: "Causes", instructions: "Discuss.\nBriefly.", maximumMark: 20 };
  expect((await launchTool(fixture.platform, { ...launch, as: "Learner" })).message).toMatch(
    /^Only the instructors and designers/,
  );
  const { call } = await openWritingPage(fixture.platform, launch);
  expect(await captureError(call("work"))).toBe("FORBIDDEN: This launch was not a student's.");
  expect(await captureError(call("assignment", { ...assignmentInput, maximumMark: 0 }))).toBe(
    "BAD_USER_INPUT: The assignment is invalid: maximumMark must be above 0.",
  );
  const claims = await fixture.platform.verifyDeepLink((await call("assignment", assignmentInput)).jwt);
  expect(claims).toMatchObject({
    [`${LTI}/message_type`]: "LtiDeepLinkingResponse",
    [`${LTI}/deployment_id`]: fixture.platform.deploymentId,
    [`${DL}/data`]: "opaque",
    [`${DL}/content_items`]: [{ type: "ltiResourceLink", title: "Causes", lineItem: { scoreMaximum: 20 } }],
  });

  const [{ custom }] = claims[`${DL}/content_items`];
  for (const [course, link] of [
    ["copied", "1"],
    ["linked", "2"],
    ["linked", "2"],
    ["linked", "3"],
  ]) {
    await openWritingPage(fixture.platform, { user: "ada", course, link, custom });
  }
  const fields = "assignments { title instructions maximumMark }";
  expect(await queryCourse(fixture.platform, fixture.admin, "linked", fields)).toEqual({
    assignments: [assignmentInput, assignmentInput],
  });
  expect(await queryCourse(fixture.platform, fixture.admin, "copied", fields)).toEqual({
    assignments: [assignmentInput],
  });
});
