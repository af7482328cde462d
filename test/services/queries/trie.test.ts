import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { simulateUniformTyping } from "../../support/simulated-class.js";

const fixture = useServer();

test("both tries can be browsed by prefix, in any alphabet", async () => {
  await fixture.admin.ingest({
    sessionId: "russian",
    userId: "ira",
    courseId: "ru",
    events: simulateUniformTyping("Дом дома сом"),
  });
  await fixture.admin.enroll("russian");
  expect(
    await fixture.admin.getUser(
      "ira",
      'a: trie(prefix: "дом") { path timings { PR RP } } b: trie(direction: INVERTED, prefix: "мо") { path }',
    ),
  ).toEqual({
    a: [
      { path: "дом", timings: [{ PR: [80, 80, 80], RP: [120, 120] }] },
      { path: "дома", timings: [{ PR: [80, 80, 80, 80], RP: [120, 120, 120] }] },
    ],
    b: [{ path: "мо" }, { path: "мод" }, { path: "мос" }],
  });
});

test("concurrent enrollments of one user add each word exactly once", async () => {
  const ids = ["aa", "bb", "cc", "dd"];
  for (const id of ids)
    await fixture.admin.ingest({ sessionId: id, userId: "busy", courseId: "ru", events: simulateUniformTyping(id) });
  await Promise.all([...ids, ...ids].map((id) => fixture.admin.enroll(id)));
  expect(await fixture.admin.getUser("busy", "trie(depth: 0) { instancesBelow }")).toEqual({
    trie: [{ instancesBelow: 4 }],
  });
});

test("a key restricted to a course sees only that course's words in a trie", async () => {
  for (const courseId of ["art", "law"]) {
    await fixture.admin.ingest({
      sessionId: courseId,
      userId: "eva",
      courseId,
      events: simulateUniformTyping(courseId),
    });
    await fixture.admin.enroll(courseId);
  }
  const client = await fixture.admin.withKey({ scopes: ["READ_TEXT"], courseId: "law" });
  expect(await client.getUser("eva", "trie { path }")).toEqual({ trie: [{ path: "" }, { path: "l" }] });
  expect(await fixture.admin.getUser("eva", "trie(offset: 1) { path }")).toEqual({
    trie: [{ path: "a" }, { path: "l" }],
  });
  expect(await captureError(client.getUser("eva", "trie(depth: -1) { path }"))).toMatch(/^BAD_USER_INPUT: depth/);
});
