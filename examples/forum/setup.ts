// Run once with an admin key. Prints the two secrets that the forum needs, so that the forum never has the admin key.
import { COURSE, PEOPLE } from "./course.js";
import { sendGraphql } from "./graphql.js";
import { ORIGIN, getRequiredSetting } from "./settings.js";

const WEBHOOK_URL = `${ORIGIN}/webhook`;
const adminKey = getRequiredSetting("KEYWITNESS_ADMIN_KEY");

const { institution, webhooks } = await sendGraphql<{
  institution: { allowedOrigins: string[] };
  webhooks: { id: string; url: string }[];
}>(adminKey, "{ institution { allowedOrigins } webhooks { id url } }");

// A webhook's secret is returned only on creation, so a repeated run replaces the existing webhook.
for (const { id } of webhooks.filter(({ url }) => url === WEBHOOK_URL)) {
  await sendGraphql(adminKey, "mutation ($id: ID!) { deleteWebhook(id: $id) { id } }", { id });
}

const students = PEOPLE.filter(({ isTeacher }) => !isTeacher);
const created = await sendGraphql<{ createWebhook: { secret: string }; createApiKey: { secret: string } }>(
  adminKey,
  `mutation ($url: String!, $origins: [String!], $roster: RosterInput!, $key: ApiKeyInput!) {
    createWebhook(url: $url) { secret }
    updateInstitution(input: { allowedOrigins: $origins }) { name }
    syncRoster(input: $roster) { id }
    createApiKey(input: $key) { secret }
  }`,
  {
    url: WEBHOOK_URL,
    // `allowedOrigins` replaces the whole list, so the existing origins are included.
    origins: [...new Set([...institution.allowedOrigins, ORIGIN])],
    roster: { courseId: COURSE.id, name: COURSE.name, members: students.map(({ id, name }) => ({ userId: id, name })) },
    key: { name: COURSE.name, scopes: ["INGEST", "ENROLL", "VERIFY"], courseId: COURSE.id },
  },
);

console.log(`FORUM_API_KEY=${created.createApiKey.secret}`);
console.log(`FORUM_WEBHOOK_SECRET=${created.createWebhook.secret}`);
