import { resolve } from "node:path";
import { z } from "zod";
import { ApiError } from "./errors.js";

export interface Settings {
  port: number;
  host: string;
  /** Undefined selects the embedded database. */
  databaseUrl?: string;
  dataDirectory: string;
  /** Undefined selects a file in `dataDirectory`. */
  journalFile?: string;
  adminKey?: string;
  logLevel?: string;
  /** The origin at which browsers and platforms reach the server, if it differs from the listening address. */
  publicUrl?: string;
  /** Whether the URLs of webhooks and platforms may use private addresses or plain http. */
  allowPrivateTargets?: boolean;
  proxy?: ProxySettings;
  /** Whether the database is the demo's temporary one. */
  isDemo?: boolean;
}

/** The proxies for outbound requests, by the target's scheme. */
export interface ProxySettings {
  httpProxy?: string;
  httpsProxy?: string;
  /** The hosts to reach directly, separated by commas. */
  noProxy?: string;
}

const INVALID_PORT_MESSAGE = "must be a whole number from 0 to 65535";

const PROXY_VARIABLE_NAMES = ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"];

/** As in curl, the scheme defaults to http. */
const proxyUrlSchema = z
  .string()
  .transform((url) => (url.includes("://") ? url : `http://${url}`))
  .pipe(z.url({ protocol: /^https?$/, error: "must be an http or https URL" }))
  .optional();

const environmentSchema = z.object({
  PORT: z.coerce
    .number(INVALID_PORT_MESSAGE)
    .int(INVALID_PORT_MESSAGE)
    .min(0, INVALID_PORT_MESSAGE)
    .max(65535, INVALID_PORT_MESSAGE)
    .default(4000),
  HOST: z.string().default("127.0.0.1"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgresql://")
    .optional(),
  KEYWITNESS_DATA_DIR: z.string().default("keywitness-data"),
  KEYWITNESS_JOURNAL_FILE: z.string().optional(),
  KEYWITNESS_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "must be an http or https URL" })
    .refine((url) => !URL.canParse(url) || new URL(url).pathname === "/", "must have no path")
    .transform((url) => new URL(url).origin)
    .optional(),
  KEYWITNESS_ALLOW_PRIVATE_TARGETS: z.stringbool("must be true or false").default(false),
  HTTP_PROXY: proxyUrlSchema,
  HTTPS_PROXY: proxyUrlSchema,
  NO_PROXY: z.string().optional(),
  KEYWITNESS_LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error"], "must be debug, info, warn or error")
    .default("info"),
  KEYWITNESS_ADMIN_KEY: z
    .string()
    .regex(/^[!-~]+$/, "must be printable ASCII without spaces, to fit an HTTP header")
    .optional(),
});

/** An empty variable is treated as unset. As in curl, a proxy variable in lower case overrides the one in upper case. */
export function readSettings(environment: NodeJS.ProcessEnv = process.env): Settings {
  const nonEmptyVariables = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  for (const name of PROXY_VARIABLE_NAMES)
    nonEmptyVariables[name] = nonEmptyVariables[name.toLowerCase()] ?? nonEmptyVariables[name];
  const parsed = environmentSchema.safeParse(nonEmptyVariables);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw new ApiError("BAD_USER_INPUT", `${path.join()} ${message}.`);
  }
  const variables = parsed.data;
  return {
    port: variables.PORT,
    host: variables.HOST,
    databaseUrl: variables.DATABASE_URL,
    dataDirectory: resolve(variables.KEYWITNESS_DATA_DIR),
    journalFile: variables.KEYWITNESS_JOURNAL_FILE && resolve(variables.KEYWITNESS_JOURNAL_FILE),
    adminKey: variables.KEYWITNESS_ADMIN_KEY,
    logLevel: variables.KEYWITNESS_LOG_LEVEL,
    allowPrivateTargets: variables.KEYWITNESS_ALLOW_PRIVATE_TARGETS,
    publicUrl: variables.KEYWITNESS_PUBLIC_URL,
    proxy: { httpProxy: variables.HTTP_PROXY, httpsProxy: variables.HTTPS_PROXY, noProxy: variables.NO_PROXY },
  };
}
