import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { simulateUniformTyping } from "../../support/simulated-class.js";
import { countStatements } from "../../support/statements.js";

const fixture = useServer();
const getNodeIds = ({ nodes }) => nodes.map(({ id }) => id);

/** Adds the users `u<startIndex>` to `u<endIndex - 1>`, each with an enrolled session in `art` and an open one in `law`. */
async function addStudents(client, startIndex, endIndex) {
  const events = simulateUniformTyping("some words");
  for (let index = startIndex; index < endIndex; index++) {
    for (const courseId of ["art", "law"]) {
      await client.ingest({ sessionId: `${courseId}-${index}`, userId: `u${index}`, courseId, events });
    }
    await client.enroll(`art-${index}`);
  }
}

beforeAll(() => addStudents(fixture.admin, 0, 3));

test.each([
  ["users", ["u0", "u1", "u2"]],
  ["courses", ["art", "law"]],
  ["sessions", ["law-2", "art-2", "law-1", "art-1", "law-0", "art-0"]],
])("the pages of %s contain each row once", async (list, expected) => {
  const query = `query ($after: String) { page: ${list}(first: 2, after: $after) { totalCount nodes { id } pageInfo { hasNextPage endCursor } } }`;
  const receivedIds = [];
  for (let pageInfo = { hasNextPage: true, endCursor: null }; pageInfo.hasNextPage;) {
    const { page } = await fixture.admin.query(query, { after: pageInfo.endCursor });
    expect(page.totalCount).toBe(expected.length);
    receivedIds.push(...getNodeIds(page));
    pageInfo = page.pageInfo;
  }
  expect(receivedIds).toEqual(expected);
});

test.each([
  ['sessions(filter: { userId: "u1", enrolled: false })', ["law-1"]],
  ['sessions(filter: { courseId: "law", closed: true })', []],
  ['sessions(filter: { search: "U2", closed: true })', ["art-2"]],
  ['sessions(filter: { createdBefore: "2000-01-01T00:00:00Z" })', []],
  ['users(filter: { search: "%" })', []],
  ['users(filter: { courseId: "law", hasProfile: true, search: "1" })', ["u1"]],
  ['courses(filter: { search: "LA" })', ["law"]],
])("%s returns the matching rows", async (list, expected) => {
  expect(getNodeIds((await fixture.admin.query(`{ page: ${list} { nodes { id } } }`)).page)).toEqual(expected);
});

test("a nested list is paginated separately for each parent", async () => {
  const { courses } = await fixture.admin.query(
    '{ courses { nodes { sessions(first: 1) { nodes { id } } users(first: 1, after: "u0") { nodes { id } } } } }',
  );
  expect(courses.nodes.map(({ sessions, users }) => [...getNodeIds(sessions), ...getNodeIds(users)])).toEqual([
    ["art-2", "u1"],
    ["law-2", "u1"],
  ]);
});

test.each([
  ["users(first: 1001)", "LIMIT_EXCEEDED: first is 1001; the limit is 1000."],
  ["users(first: -1)", "BAD_USER_INPUT: first is -1; the minimum is 0."],
  ['sessions(after: "x")', "BAD_USER_INPUT: `after` must be the `endCursor` of a page."],
  [
    'users(filter: { search: "\\u0000" })',
    "BAD_USER_INPUT: filter.search contains a control character or an unpaired surrogate.",
  ],
])("rejects %s", async (list, expected) => {
  expect(await captureError(fixture.admin.query(`{ ${list} { totalCount } }`))).toBe(expected);
});

describe("on a separate server, since the test adds users", () => {
  const growingFixture = useServer();

  test("a nested list takes the same number of SQL statements for 3 students as for 15", async () => {
    const query = `{ courses { nodes { users { nodes {
    hasProfile trie { path } courses { totalCount }
    sessions { nodes { user { id } course { id } enrollment { voucherName } finalText keystrokeCount words { text } streams { id } } }
  } } } } }`;
    await addStudents(growingFixture.admin, 0, 3);
    const { before, after } = await countStatements(growingFixture.installation, query, () =>
      addStudents(growingFixture.admin, 3, 15),
    );
    expect(after).toBe(before);
    expect(before).toBeGreaterThan(5);
    expect(before).toBeLessThan(25);
  });
});
