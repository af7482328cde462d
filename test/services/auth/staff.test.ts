import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { createAssignment, decide } from "../../support/linked-coursework.js";
import {
  acceptInvitation,
  addStaffMember,
  createInvitation,
  PASSWORD,
  postSignInForm,
  signInNewStaffMember,
} from "../../support/staff.js";
import { syncRoster } from "../../support/two-courses.js";

const fixture = useServer();
const signInWithPassword = (email, password = PASSWORD) =>
  postSignInForm(fixture.server.url, "password", { email, password });

beforeAll(async () => {
  await syncRoster(fixture.admin, "history", [
    { userId: "ada", name: "Zoë O’Neil", groups: ["A"] },
    { userId: "ben", groups: ["B"] },
  ]);
  await syncRoster(fixture.admin, "physics", [{ userId: "cleo" }]);
  await fixture.admin.ingest({ sessionId: "essay", userId: "ada", courseId: "history", events: [] });
});

test("an invitation works once, and a new one resets the password and ends the other sign-ins", async () => {
  const { admin, server } = fixture;
  const id = await addStaffMember(admin, "Ivy", { kind: "TEACHER" });
  const [replaced, url] = [await createInvitation(admin, id), await createInvitation(admin, id)];
  expect(await captureError(acceptInvitation(server.url, replaced))).toMatch(/^UNAUTHENTICATED: This invitation/);
  expect(await captureError(acceptInvitation(server.url, url, "short"))).toBe(
    "BAD_USER_INPUT: The form is invalid: password must be at least 12 characters.",
  );
  expect(
    await captureError(postSignInForm(server.url, "", {}, { authorization: `Bearer ${url.split("=")[1]}` })),
  ).toMatch(/^FORBIDDEN/);
  const outcomes = await Promise.allSettled([acceptInvitation(server.url, url), acceptInvitation(server.url, url)]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);

  const signedIn = await signInWithPassword(" IVY@Example.edu ");
  await acceptInvitation(server.url, await createInvitation(admin, id), "another long password");
  expect(await captureError(signedIn.query("{ viewer { id } }"))).toMatch(/^UNAUTHENTICATED/);
  expect(await captureError(signInWithPassword("ivy@example.edu"))).toMatch(/^UNAUTHENTICATED/);
  expect(await captureError(acceptInvitation(server.url, `=${admin.key}`))).toMatch(
    /^UNAUTHENTICATED: This invitation/,
  );
  expect(await captureError(addStaffMember(admin, "ivy", { kind: "ADMIN" }))).toMatch(/^CONFLICT/);
});

test("guessing a password is limited", async () => {
  await signInNewStaffMember(fixture.admin, "Gil", { kind: "ANALYST" });
  await Promise.allSettled(Array.from({ length: 10 }, () => signInWithPassword("gil@example.edu", "a wrong guess")));
  expect(await captureError(signInWithPassword("gil@example.edu"))).toMatch(
    /^FORBIDDEN: There have been too many attempts/,
  );
});

test("a request acts in one of its holder's roles, and a change of roles applies at once", async () => {
  const { admin } = fixture;
  const tess = await signInNewStaffMember(admin, "Tess", { kind: "TEACHER", courseId: "history" });
  const listUsers = async (roleId = "") => {
    const response = await tess.post(JSON.stringify({ query: "{ users { nodes { id } } }" }), {
      "keywitness-role": roleId,
    });
    return (await response.json()).data?.users.nodes.map(({ id }) => id);
  };
  const grant = "mutation ($id: ID!, $input: RoleInput!) { grantRole(id: $id, input: $input) { roles { id } } }";
  const input = { kind: "ANALYST", courseId: "physics" };
  await admin.query(grant, { id: tess.id, input });
  const { roles } = (await admin.query(grant, { id: tess.id, input })).grantRole;
  expect(roles).toHaveLength(2);
  const root = await signInNewStaffMember(admin, "Root", { kind: "ADMIN" });
  const [adminRole] = (await root.query("{ viewerRoles { id } }")).viewerRoles;
  expect([await listUsers(), await listUsers(roles[1].id), await listUsers(adminRole.id)]).toEqual([
    ["ada", "ben"],
    ["cleo"],
    ["ada", "ben"],
  ]);

  for (const role of roles)
    await root.query("mutation ($id: ID!, $roleId: ID!) { revokeRole(id: $id, roleId: $roleId) { id } }", {
      id: tess.id,
      roleId: role.id,
    });
  expect(await listUsers(roles[0].id)).toBeUndefined();
  await root.query("mutation ($id: ID!) { removeStaffMember(id: $id) { id } }", { id: tess.id });
  expect(await captureError(tess.query("{ viewer { id } }"))).toMatch(/^UNAUTHENTICATED/);
  const { auditLog } = await admin.query(
    "query ($id: ID) { auditLog(filter: { actorId: $id }) { nodes { actorName action detail } } }",
    { id: root.id },
  );
  expect(auditLog.nodes.map((entry) => Object.values(entry).join(" "))).toEqual([
    `Root CONFIGURED removeStaffMember ${tess.id}`,
    `Root CONFIGURED revokeRole ${tess.id}`,
    `Root CONFIGURED revokeRole ${tess.id}`,
    "Root SIGNED_IN password",
  ]);
});

test("a group's tutor follows the roster, and changes nothing for the whole course", async () => {
  const { admin } = fixture;
  await syncRoster(admin, "seminar", [
    { userId: "dev", groups: ["A", "B"] },
    { userId: "eli", groups: ["B"] },
  ]);
  const tutor = await signInNewStaffMember(admin, "Tom", { kind: "TEACHER", courseId: "seminar", groups: ["A"] });
  const listUsers = async () => (await tutor.query("{ users { nodes { id } } }")).users.nodes.map(({ id }) => id);
  expect(await listUsers()).toEqual(["dev"]);
  await syncRoster(admin, "seminar", [{ userId: "dev" }, { userId: "eli", groups: ["A"] }]);
  expect(await listUsers()).toEqual(["dev", "eli"]);
  expect(await captureError(createAssignment(tutor, { courseId: "seminar" }))).toMatch(
    /^FORBIDDEN: .* affects the whole course/,
  );
  expect(
    await captureError(tutor.query('mutation { setAutoEnroll(courseId: "seminar", enabled: true) { id } }')),
  ).toMatch(/^FORBIDDEN/);
  expect(await captureError(admin.withKey({ scopes: ["IDENTIFY"], courseId: "seminar", groups: ["A"] }))).toMatch(
    /^BAD_USER_INPUT/,
  );
});

test("a decision has its author's name until they are erased", async () => {
  const { admin } = fixture;
  const rae = await signInNewStaffMember(admin, "Rae", { kind: "TEACHER", courseId: "history", groups: ["A"] });
  await decide(rae, { sessionId: "essay", decision: "NO_CONCERN" });
  const getReviewerName = async () => (await admin.getSession("essay", "review { reviewerName }")).review.reviewerName;
  expect(await getReviewerName()).toBe("Rae");
  await admin.query("mutation ($id: ID!) { eraseUser(userId: $id) { sessionsErased } }", { id: rae.id });
  expect(await getReviewerName()).toMatch(/^pseudonym:/);
  expect(
    JSON.stringify(await admin.query("{ staff { name } auditLog(first: 1000) { nodes { actorName } } }")),
  ).not.toContain("Rae");
  expect(await captureError(rae.query("{ viewer { id } }"))).toMatch(/^UNAUTHENTICATED/);
});

test.each(["zoe o'neil", "ZOË", "o’neil\t"])("the search %j finds Zoë O’Neil", async (search) => {
  const { users, sessions } = await fixture.admin.query(
    "query ($search: String) { users(filter: { search: $search }) { nodes { id } } sessions(filter: { search: $search }) { nodes { id } } }",
    { search },
  );
  expect([users.nodes, sessions.nodes]).toEqual([[{ id: "ada" }], [{ id: "essay" }]]);
});

test("an identity provider at a private address is refused", async () => {
  const input = { name: "SSO", issuer: fixture.server.url, clientId: "a", clientSecret: "b" };
  const call = fixture.admin.query(
    "mutation ($input: IdentityProviderInput!) { setIdentityProvider(input: $input) { name } }",
    { input },
  );
  expect(await captureError(call)).toMatch(/^BAD_USER_INPUT: .*KEYWITNESS_ALLOW_PRIVATE_TARGETS/);
});
