export const PORT = Number(process.env.FORUM_PORT || 4100);

/** Loopback only, because the login has no authentication. */
export const HOST = "127.0.0.1";
export const ORIGIN = `http://${HOST}:${PORT}`;

export const KEYWITNESS_URL = new URL(process.env.KEYWITNESS_URL || "http://127.0.0.1:4000").origin;

export function getRequiredSetting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. See the forum's README.`);
  return value;
}
