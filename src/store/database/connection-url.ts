// The query parameters of a connection URL. `URL` can't parse one that has a user name and no host, as a Unix socket's has.

function getUrlParameter(url: string, name: string): string | undefined {
  return new URLSearchParams(/\?(.*)/s.exec(url)?.[1]).getAll(name).at(-1);
}

/** The new value overrides any earlier one, here and in the `pg` driver. */
function appendUrlParameter(url: string, name: string, value: string): string {
  return `${url}${url.includes("?") ? "&" : "?"}${name}=${encodeURIComponent(value)}`;
}

/** Makes `sslmode` mean what it does in libpq. The `pg` driver otherwise treats every mode as `verify-full`. */
export function applyLibpqSslMode(url: string, defaultSslMode = process.env.PGSSLMODE): string {
  const sslMode = getUrlParameter(url, "sslmode") ?? defaultSslMode;
  const hasRootCertificate = getUrlParameter(url, "sslrootcert") !== undefined;
  const skipsVerification = sslMode === "prefer" || sslMode === "require";
  if (!skipsVerification && !(sslMode === "verify-ca" && hasRootCertificate)) return url;
  return appendUrlParameter(appendUrlParameter(url, "sslmode", sslMode), "uselibpqcompat", "true");
}

/** Records the schema that holds the tables, for `getUrlSchema`. The `pg` driver ignores this parameter. */
export function setUrlSchema(url: string, schema: string): string {
  return appendUrlParameter(url, "schema", schema);
}

export function getUrlSchema(url: string): string | undefined {
  return getUrlParameter(url, "schema");
}
