import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { describeInBrowser, useBrowser } from "../../support/browser.js";
import { captureError, Client } from "../../support/client.js";
import { startIdentityProvider } from "../../support/identity-provider.js";
import { ADMIN_KEY, Installation } from "../../support/installation.js";
import { createCourse } from "../../support/linked-coursework.js";
import { launchAsInstructor, openWritingPage } from "../../support/lti-launch.js";
import { MockPlatform } from "../../support/lti-platform.js";
import {
  confirmAction,
  downloadCsv,
  expectAccessible,
  focusAndPress,
  getButton,
  usePageOpener,
  waitForText,
} from "../../support/review-page.js";
import { ingestEssay, simulateEssay } from "../../support/simulated-class.js";
import { addStaffMember } from "../../support/staff.js";

async function startListening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

describeInBrowser("the administration pages", () => {
  let installation, server;
  const openPage = usePageOpener(useBrowser(), () => server.url);
  const openSection = (name) => openPage(`/#/admin/${name}`, ADMIN_KEY);

  beforeAll(async () => {
    // The public URL must be known before the start, so this finds a free port.
    const portHolder = createServer();
    const port = await startListening(portHolder);
    portHolder.close();
    installation = await Installation.create();
    server = await installation.serve({
      PORT: String(port),
      KEYWITNESS_PUBLIC_URL: `http://127.0.0.1:${port}`,
      KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true",
    });
  });
  afterAll(() => installation.remove());

  test("the checklist leads to a working platform", async () => {
    const platform = await MockPlatform.start(server.url);
    try {
      const page = await openSection("");
      await waitForText(page, /steps to go/);
      await expectAccessible(page);
      await focusAndPress(page.getByRole("link", { name: "Publish your notice" }));
      await page.getByLabel("Lawful basis").selectOption("Public task");
      await getButton(page, "Publish notice").click();
      await waitForText(page, "Version 1");
      await page.getByLabel("Days to keep typing").fill("400");
      await getButton(page, "Save retention").click();
      await waitForText(page, "Saved.");
      await expectAccessible(page);
      await addStaffMember(server.admin, "first", { kind: "ADMIN" });

      await page.getByRole("link", { name: "Platforms" }).click();
      await getButton(page, "Create a registration link").click();
      await fetch(platform.getRegistrationUrl(await page.getByLabel("Registration link").inputValue()));
      await page.getByText(/^Settings of/).click();
      await page.getByLabel("Name").first().fill("Campus LMS");
      await getButton(page, "Save settings").click();
      await page.getByText("Register by hand").click();
      await expectAccessible(page);
      await confirmAction(page, "Disable");
      await getButton(page, "Enable").click();
      await getButton(page, "Disable Campus LMS").waitFor();

      const student = await openWritingPage(platform, { user: "ada" });
      const { recording } = await student.call("work");
      const { text, content } = simulateEssay(1, 1, 300);
      await server.admin.ingest({ ...recording, courseId: platform.getCourseId("history"), ...content });
      await student.submitText(text);
      await (await launchAsInstructor(platform)).enroll(recording.sessionId);
      await page.getByRole("link", { name: "Checklist" }).click();
      await waitForText(page, "Keywitness is ready for a class");
    } finally {
      platform.stop();
    }
  });

  test("staff sign in at a real OpenID Connect provider, by name and in their roles", async () => {
    const provider = await startIdentityProvider(server.url, {
      tess: { email: "Tess@example.edu", email_verified: true, name: "Dr Tess Teacher" },
      successor: { email: "tess@example.edu" },
      unverified: { email: "tess@example.edu", email_verified: false },
    });
    const signInAs = async (account, route = "/") => {
      const page = await openPage(route);
      await focusAndPress(page.getByRole("link", { name: "Sign in with Campus ID" }));
      await page.getByLabel("Account").fill(account);
      await page.keyboard.press("Enter");
      return page;
    };
    try {
      await createCourse(server.admin, "art", ["artist"]);
      await createCourse(server.admin, "law", ["lawyer"]);
      await addStaffMember(server.admin, "tess", { kind: "TEACHER", courseId: "art" });
      const admin = await openSection("sign-in");
      const fields = {
        "Name on the sign-in page": "Campus ID",
        "Issuer URL": `${provider.issuer}/wrong`,
        "Client ID": provider.clientId,
        "Client secret": provider.clientSecret,
      };
      for (const [label, value] of Object.entries(fields)) await admin.getByLabel(label).fill(value);
      await getButton(admin, "Check and save").click();
      await waitForText(admin, "The identity provider's response was not accepted");
      await admin.getByLabel("Issuer URL").fill(provider.issuer);
      await getButton(admin, "Check and save").click();
      await waitForText(admin, "The provider answered");
      await expectAccessible(admin);
      await admin.getByRole("link", { name: "Staff" }).click();
      await getButton(admin, "Manage tess").click();
      const staffItem = admin.getByRole("listitem").filter({ hasText: "tess@example.edu" });
      await staffItem.getByLabel("Course", { exact: true }).selectOption("law");
      await getButton(admin, "Add role").click();
      await waitForText(staffItem, "Teacher: art · Teacher: law");
      await expectAccessible(admin);

      await waitForText(await signInAs("unverified"), "gave no verified email address");
      const teacher = await signInAs("tess", "/#/students/artist");
      await teacher.getByRole("heading", { name: "ARTIST" }).waitFor();
      await waitForText(teacher.getByRole("banner"), "Dr Tess Teacher");
      await waitForText(await signInAs("successor"), "This account isn't on the staff list.");
      const secondTab = await teacher.context().newPage();
      await secondTab.goto("/");
      await secondTab.getByLabel("Role").selectOption("Teacher: law");
      await secondTab.getByRole("heading", { name: "law" }).waitFor();
      await teacher.getByRole("link", { name: "Home" }).click();
      await teacher.getByRole("heading", { name: "art" }).waitFor();
      await expectAccessible(teacher);
      expect((await teacher.request.get("/sign-in/callback?state=forged&code=stolen")).status()).toBe(401);

      await confirmAction(staffItem, "Remove from staff");
      await teacher.getByRole("link", { name: "Sign in with Campus ID" }).waitFor();
    } finally {
      provider.stop();
    }
  });

  test("a key, an origin and a webhook are added and removed, and a failing delivery is shown", async () => {
    const page = await openSection("keys");
    await page.getByLabel("Name").fill("Forum");
    await focusAndPress(page.getByLabel("Send typing"), "Space");
    await focusAndPress(getButton(page, "Create key"));
    const forum = new Client(server.url, await page.getByLabel("The new key").inputValue());
    await expectAccessible(page);

    const endpoint = createServer((_request, response) => response.writeHead(503).end());
    await page.getByRole("link", { name: "Origins and webhooks" }).click();
    await page.getByLabel("Origins", { exact: true }).fill("https://forum.example.edu\n");
    await getButton(page, "Save origins").click();
    await page.getByLabel("Webhook URL").fill(`http://127.0.0.1:${await startListening(endpoint)}/hook`);
    try {
      await getButton(page, "Add webhook").click();
      expect(await page.getByLabel("Signing secret").inputValue()).toMatch(/^whsec_/);
      await forum.close(
        "post",
        await ingestEssay(forum, { sessionId: "post", userId: "poster", typist: 1, day: 1, characters: 50 }),
      );
      await waitForText(page, "The last delivery failed. The endpoint responded with HTTP status 503.");
      await expectAccessible(page);
      await page.getByRole("link", { name: "failed jobs", exact: true }).click();
      await waitForText(page.getByRole("table", { name: "Failed jobs" }), "HTTP status 503");
      await expectAccessible(page);
      await page.goBack();
      await confirmAction(page, "Delete");
      await page.getByText("/hook").first().waitFor({ state: "detached" });
    } finally {
      endpoint.close().closeAllConnections();
    }
    expect(await server.admin.query("{ webhooks { id } institution { allowedOrigins } }")).toEqual({
      webhooks: [],
      institution: { allowedOrigins: ["https://forum.example.edu"] },
    });
    await page.getByRole("link", { name: "Keys" }).click();
    const keyItem = page.getByRole("listitem").filter({ hasText: "Forum" });
    await confirmAction(keyItem, "Revoke");
    await waitForText(keyItem, "Revoked");
    expect(await captureError(forum.query("{ viewer { id } }"))).toMatch(/^UNAUTHENTICATED/);
  });

  test("a person is found, exported and erased, and the audit log shows it", async () => {
    await server.admin.query(
      'mutation { syncRoster(input: { courseId: "gdpr", members: [{ userId: "j1", name: "José Núñez" }] }) { id } }',
    );
    await server.admin.ingest({ sessionId: "old", userId: "j1", events: [] });
    await installation.runSql(
      `UPDATE "Session" SET "createdAt" = now() - interval '30 days' WHERE "externalId" = 'old'`,
    );
    const page = await openSection("privacy");
    await page.getByLabel("Days to keep typing").fill("4");
    await getButton(page, "Save retention").click();
    await waitForText(page, "Not saved yet: these periods would erase 1 session at once.");

    await page.getByRole("link", { name: "People" }).click();
    await page.getByLabel("Find a person").fill("jose nunez");
    await waitForText(page, /^1 user$/);
    await page.getByText("Export or erase José").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      getButton(page, "Export all their data").click(),
    ]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject({
      name: "José Núñez",
      sessions: [{ id: "old" }],
    });
    await expectAccessible(page);
    await page.getByLabel("include their work and marks").check();
    await confirmAction(page, "Erase person");
    await waitForText(page, "Erased 1 session and 0 submissions.");

    await page.getByRole("link", { name: "Audit log" }).click();
    await page.getByLabel("Action").selectOption("Exported");
    await waitForText(page, /^1 record$/);
    await expectAccessible(page);
    expect(await downloadCsv(page, "audit log")).toMatchObject([
      { actorName: "admin", userId: expect.stringMatching(/^pseudonym:/) },
    ]);
  });
});
