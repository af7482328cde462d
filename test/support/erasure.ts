/** Runs an erasure mutation, such as `eraseUser(userId: "ada")`, and resolves to the number of sessions erased. */
export async function runErasure(client, mutation) {
  return (await client.query(`mutation { erasure: ${mutation} { sessionsErased } }`)).erasure.sessionsErased;
}

/** After each test, erases the sessions that it created, so that they don't affect another test's scores. */
export function useSessionCleanup(fixture) {
  const listSessionIds = async () =>
    (await fixture.installation.runSql('SELECT "externalId" FROM "Session"')).map(({ externalId }) => externalId);
  let initialIds;
  beforeEach(async () => {
    initialIds = new Set(await listSessionIds());
  });
  afterEach(async () => {
    for (const id of await listSessionIds()) {
      if (!initialIds.has(id)) await runErasure(fixture.admin, `eraseSession(sessionId: "${id}")`);
    }
  });
}
