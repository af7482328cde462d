// The editor's tabs last as long as the browser's tab and the sign-in. They can contain students' text, which must not
// persist on a shared computer. GraphiQL stores neither headers nor responses.
const OWNER_KEY = "keywitness-playground-owner";

/** Substitutes for a storage that the browser denies. */
const NO_STORAGE = { length: 0, getItem: () => null, setItem: () => {}, removeItem: () => {}, clear: () => {} };

/** Discards the stored tabs unless they are those of `viewerId`, which is null if nobody is signed in. */
export function openTabStorage(viewerId: string | null): Storage | typeof NO_STORAGE {
  try {
    if (sessionStorage.getItem(OWNER_KEY) !== viewerId) {
      const keys = Object.keys(sessionStorage).filter((key) => key.startsWith("graphiql:") || key === OWNER_KEY);
      for (const key of keys) sessionStorage.removeItem(key);
    }
    if (viewerId !== null) sessionStorage.setItem(OWNER_KEY, viewerId);
    return sessionStorage;
  } catch {
    return NO_STORAGE;
  }
}
