import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { loadDump, manifest, serveFixture } from "../support/format-fixtures.js";
import { Installation } from "../support/installation.js";
import { waitUntil } from "../support/wait.js";

const deliveries = [];
const receiver = createServer(async (request, response) => {
  deliveries.push({ headers: request.headers, body: await readText(request) });
  response.writeHead(204).end();
});
let installation;

beforeAll(async () => {
  installation = await Installation.create("empty");
  await once(receiver.listen(0, "127.0.0.1"), "listening");
});

afterAll(async () => {
  await installation.remove();
  receiver.close();
});

test("a webhook job queued in a format 1 database is delivered, signed with the stored secret", async () => {
  await loadDump(installation, `UPDATE public."Webhook" SET url = 'http://127.0.0.1:${receiver.address().port}';`);
  await serveFixture(installation, { KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true" });

  const { body, headers } = await waitUntil(() => deliveries[0]);
  expect(new Webhook(manifest.webhookSecret).verify(body, headers)).toMatchObject({
    type: "session.analyzed",
    data: { sessionId: "undelivered", userId: "eli", courseId: "history", verdict: "INSUFFICIENT_DATA" },
  });
});
