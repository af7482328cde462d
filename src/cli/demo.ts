import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { seedDemo } from "../services/courses/demo-course.js";
import { DEFAULT_INSTITUTION_NAME, getOperatorActor } from "../services/institutions/provisioning.js";
import { issueTicket } from "../services/auth/tokens.js";
import { readSettings } from "../common/config.js";
import { buildAuthorshipReport, printAuthorshipReport } from "./authorship.js";
import { printJson } from "./output.js";
import { serveUntilStopped } from "./serve.js";

export function createDemoCommand(): Command {
  return new Command("demo")
    .description("serve a simulated class from a temporary database, apart from any real data")
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const { host, port } = readSettings();
      const dataDirectory = mkdtempSync(join(tmpdir(), "keywitness-demo-"));
      await serveUntilStopped({ host, port, dataDirectory, isDemo: true }, async ({ app, url, adminKey }) => {
        const actor = await getOperatorActor(app, DEFAULT_INSTITUTION_NAME);
        const paths = await seedDemo(app, actor);
        const links = Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, url + path]));
        const report = await buildAuthorshipReport(app, actor, {
          sessionId: "essay-ghost-written",
          method: "LIKELIHOOD",
          first: 5,
        });
        const signInUrl = `${url}/#ticket=${await issueTicket(app, actor)}`;
        if (json) return printJson({ url, adminKey, signInUrl, links, authorship: report });
        console.log("This class is simulated: it shows how Keywitness works, not how well.\n");
        printAuthorshipReport(report);
        console.log(`\nOpen the review UI, signed in (the link works once):\n  ${signInUrl}`);
        console.log(`As a student, enrol your own typing:\n  ${links.enrollment}`);
        console.log(`Then write an assignment:\n  ${links.assignment}`);
        console.log(`Read and answer a finding, as another student:\n  ${links.appeal}`);
        console.log(`Accept a teacher's invitation, for teacher@example.edu:\n  ${links.staffInvitation}`);
        console.log(`Try the queries at ${url}/playground`);
        console.log(`The demo's admin key, for signing in again and for the API: ${adminKey}`);
        console.log("Ctrl+C stops the demo and deletes its data.");
      }).finally(() => rmSync(dataDirectory, { recursive: true, force: true }));
    });
}
