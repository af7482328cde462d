import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { repair } from "../../src/engine/keystrokes/repair.js";
import { Client, captureError } from "../support/client.js";
import { Installation } from "../support/installation.js";
import { STUDENTS, simulateEssay } from "../support/simulated-class.js";

let installation;
beforeEach(async () => (installation = await Installation.create()));
afterEach(() => installation.remove());

function writeTable(name, transform = (text) => text) {
  const rows = STUDENTS.slice(0, 3).flatMap((user) =>
    [0, 1].flatMap((day) =>
      repair([{ batches: [{ number: 0, ...simulateEssay(user, day).content }] }]).keystrokes.map(
        ({ code, press, release }) => `${user},${day},${code},${press},${release}\n`,
      ),
    ),
  );
  const path = join(installation.directory, name);
  writeFileSync(path, transform(`user,session,code,press,release\n${rows.join("")}`));
  return { path, events: 2 * rows.length };
}

test("import and authorship work alone, and while a server has the database open", async () => {
  const { path, events } = writeTable("class.csv.gz", gzipSync);
  const summary = { users: 3, sessions: 6, events };
  expect(await installation.runJson(["import", path])).toMatchObject({ ...summary, unchanged: 0, enrolled: 0 });

  const { admin } = await installation.serve();
  const queryCandidates = async () =>
    (await admin.query('{ authorship(sessionId: "ben/1") { candidates { user { id } } } }')).authorship.candidates;
  expect(await queryCandidates()).toEqual([]);
  expect(await installation.runJson(["import", path, "--enroll-sessions", "0"])).toMatchObject({
    ...summary,
    unchanged: 6,
    enrolled: 3,
  });
  expect((await queryCandidates())[0]).toEqual({ user: { id: "ben" } });

  expect((await installation.run(["authorship", "ben/1"])).stdout).toMatch(/│ 1 +│ ben /);
  const report = await installation.runJson(["authorship", "ben/1", "--first", "1"]);
  expect(Object.keys(report.verification).sort()).toEqual([
    "accountedFor",
    "concern",
    "coverage",
    "engineVersion",
    "errorRates",
    "finding",
    "passages",
    "reasons",
    "score",
    "setAside",
    "verdict",
  ]);
  expect(report.candidates).toMatchObject([{ user: "ben", rank: 1 }]);
  expect(await installation.run(["authorship", "nobody"])).toMatchObject({
    code: 1,
    stderr: 'keywitness: There is no session "nobody".\n',
  });
});

test("an invalid file is reported with its line, and nothing of it is stored", async () => {
  const { path } = writeTable("bad.csv", (text) => `${text}ada,2,KeyA,soon,5\n`);
  const { code, stderr } = await installation.run(["import", path]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^keywitness: .*bad\.csv, line \d+: /);
  expect((await installation.run(["authorship", "ada/0"])).stderr).toContain("There is no session");
});

test("the first start shows an admin key once, on loopback, and a configured key replaces the one configured before", async () => {
  const first = await installation.serve({ KEYWITNESS_ADMIN_KEY: "" });
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await fetch(`${first.url}/readyz`)).status).toBe(200);
  await first.stop();
  const second = await installation.serve({ KEYWITNESS_ADMIN_KEY: "" });
  expect(second.adminKey).toBeNull();
  await second.stop();
  await (await installation.serve({ KEYWITNESS_ADMIN_KEY: "old" })).stop();

  const { url } = await installation.serve({ KEYWITNESS_ADMIN_KEY: "new" });
  const { secret } = await installation.runJson(["create-key", "spare", "--scopes", "VERIFY"]);
  const queryViewerName = async (key) => (await new Client(url, key).query("{ viewer { name } }")).viewer.name;
  expect(await Promise.all([first.adminKey, "new", secret].map(queryViewerName))).toEqual(["admin", "admin", "spare"]);
  expect(await captureError(queryViewerName("old"))).toBe("UNAUTHENTICATED: This key is unknown.");
});

test.each([
  [{ PORT: "http" }, "PORT must be a whole number from 0 to 65535."],
  [{ DATABASE_URL: "mysql://db" }, "DATABASE_URL must start with postgresql://."],
])("the setting %j is rejected", async (env, message) => {
  expect(await installation.run(["serve"], env)).toMatchObject({ code: 1, stderr: `keywitness: ${message}\n` });
});

test("the demo serves a simulated class and touches no real data", async () => {
  const dataDirectory = join(installation.directory, "real-data");
  const demo = await installation.serve({ KEYWITNESS_DATA_DIR: dataDirectory }, "demo");
  const { sessions } = await demo.admin
    .query(`{ sessions(order: ATTENTION_FIRST, filter: { courseId: "simulated-class", enrolled: false }) {
    nodes { id needsALook result { verification { verdict } } } } }`);
  const queue = sessions.nodes.map(({ id, needsALook, result }) => [id, [needsALook, result.verification.verdict]]);
  expect(Object.fromEntries(queue)).toEqual({
    "essay-ghost-written": [true, "MISMATCH"],
    "essay-shared": [true, expect.not.stringMatching(/^MATCH/)],
    "essay-scripted": [true, expect.not.stringMatching(/^MATCH/)],
    "essay-pasted": [true, "INCONCLUSIVE"],
    "essay-too-short": [false, "INSUFFICIENT_DATA"],
    "essay-honest": [false, "MATCH"],
    "essay-quoting": [false, "MATCH"],
    "essay-touch-screen": [false, expect.stringMatching(/^IN/)],
    "post-revised": [false, "MATCH"],
  });
  const ticket = demo.signInUrl.split("#ticket=")[1];
  const signIn = async () =>
    (await fetch(`${demo.url}/sign-in`, { method: "POST", headers: { authorization: `Bearer ${ticket}` } })).status;
  expect(await captureError(new Client(demo.url, ticket).query("{ viewer { id } }"))).toMatch(/only for signing in/);
  expect([await signIn(), await signIn()]).toEqual([204, 401]);
  expect(existsSync(dataDirectory)).toBe(false);
  expect(await demo.stop("SIGINT")).toBe(0);
});
