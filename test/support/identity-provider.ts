// A real OpenID Connect provider on loopback. Its host is `localhost`, which a browser treats as another site.
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const LOGIN_FORM =
  '<!doctype html><title>Log in</title><form method="post"><label>Account <input name="account"></label></form>';

/** `accounts` has the claims of each `sub`. A person logs in by typing that alone, and consent is implied. */
export async function startIdentityProvider(serverUrl, accounts) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://localhost:${server.address().port}`;
  const client = {
    client_id: "keywitness",
    client_secret: "s3cret~+/=",
    redirect_uris: [`${serverUrl}/sign-in/callback`],
  };
  const provider = new Provider(issuer, {
    clients: [client],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    cookies: { keys: ["test"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
  });
  const handleProtocolRequest = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return handleProtocolRequest(request, response);
    if (request.method === "GET") return response.setHeader("content-type", "text/html").end(LOGIN_FORM);
    const accountId = new URLSearchParams((await request.toArray()).join("")).get("account");
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email profile");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return {
    issuer,
    clientId: client.client_id,
    clientSecret: client.client_secret,
    stop: () => server.close().closeAllConnections(),
  };
}
