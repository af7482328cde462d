/** Each limit is well above normal use, and is listed in docs/api.md. An hour of fast typing is about 50,000 events. */
export const LIMITS = {
  bodyBytes: 16 * 2 ** 20,
  eventsPerBatch: 50_000,
  eventsPerSession: 1_000_000,
  /** Includes the losses of focus. */
  editsPerSession: 1_000_000,
  bytesPerSession: 32 * 2 ** 20,
  batchesPerSession: 100_000,
  streamsPerSession: 1_000,
  reviewsPerSession: 200,
  repliesPerSession: 50,
  versionsPerSession: 100,
  /** Levels of nested elements in rich text. */
  htmlDepth: 100,
  groupsPerMember: 100,
  rolesPerStaffMember: 500,
  passwordLength: { min: 12, max: 500 },
  /** The rate limit on attempts to sign in with one email address. */
  passwordAttempts: { attempts: 10, minutes: 10 },
  /** Characters in an ID, a name or a device detail. */
  nameLength: 512,
  /** Characters in `code`, `key` or `inputType`. */
  keyLength: 128,
  noteLength: 20_000,
  textLength: 2_000_000,
  /** Large enough for Unix time, and small enough for a double to resolve fractions of a millisecond. */
  absoluteTimeMs: 1e14,
  rosterSize: 100_000,
  allowedOrigins: 100,
  webhooksPerInstitution: 20,
  challengeSeconds: 3_600,
  subscriptionsPerSocket: 500,
  phraseKeystrokes: 1_000,
  /** The rate limit on attempts at one phrase with a student's token. Enrollment takes ten attempts. */
  phraseAttempts: { attempts: 20, minutes: 10 },
  retentionDays: 36_500,
  recorderTokenSeconds: 86_400,
  /** The introspection query is 15 levels deep. `cost` is enforced by `QueryBudget`. */
  query: { depth: 20, aliases: 500, selections: 2_000, tokens: 500_000, cost: 500_000 },
  /** One API key may relay a whole exam. A recorder's token sends 12 batches a minute, and more after being offline. */
  requestsPerMinute: { key: 60_000, token: 1_200, student: 600 },
  inFlight: { server: { requests: 1_000, bytes: 256 * 2 ** 20 }, token: { requests: 100, bytes: 32 * 2 ** 20 } },
  pageSize: 1_000,
  /** Items in one slice of events, keystrokes, words, trie nodes or candidates. */
  sliceSize: 100_000,
} as const;

/** After SIGINT or SIGTERM. `total` is below the 30 s that Kubernetes allows by default. See docs/running.md. */
export const SHUTDOWN_TIMEOUTS_MS = { requests: 10_000, jobs: 5_000, total: 20_000 } as const;
