import { EXECUTABLE_PATHS, useBrowser } from "../../support/browser.js";
import { ADMIN_KEY, Installation } from "../../support/installation.js";
import {
  createCertificate,
  describeWithPrograms,
  findExecutable,
  findFreePort,
  OPENSSL_PATH,
  startProgram,
} from "../../support/programs.js";

const PROGRAMS = { nginx: findExecutable("nginx"), OpenSSL: OPENSSL_PATH, Chromium: EXECUTABLE_PATHS.Chromium };
const QUERY_PATH = "/graphql?query={__typename}";

/** nginx replaces `Host` with the upstream's address by default. `siblingPort` serves a page that links to a query. */
function startNginx(port, siblingPort, upstreamUrl, directives) {
  const { key, cert } = createCertificate("IP:127.0.0.1");
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path temp;`);
  return startProgram(PROGRAMS.nginx, ["-p", ".", "-c", "nginx.conf", "-e", "stderr"], port, {
    "key.pem": key,
    "cert.pem": cert,
    "nginx.conf": `daemon off; pid nginx.pid; events {}
      http {
        access_log off; ${temporaryPaths.join(" ")}
        ssl_certificate cert.pem; ssl_certificate_key key.pem;
        server {
          listen 127.0.0.1:${siblingPort} ssl;
          default_type text/html;
          return 200 '<a href="https://127.0.0.1:${port}${QUERY_PATH}">Link</a>';
        }
        server {
          listen 127.0.0.1:${port} ssl;
          location / {
            proxy_pass ${upstreamUrl};
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            ${directives}
          }
        }
      }`,
  });
}

/** Runs in the page. Resolves to the type of the server's first message, or to the close code. */
function openWebSocket(url) {
  const socket = new WebSocket(url, "graphql-transport-ws");
  return new Promise((resolve) => {
    socket.onopen = () => socket.send('{"type":"connection_init"}');
    socket.onmessage = ({ data }) => resolve(JSON.parse(data).type);
    socket.onclose = ({ code }) => resolve(code);
  });
}

describeWithPrograms("behind a TLS proxy that rewrites Host", PROGRAMS, () => {
  const chromium = useBrowser();
  let installation;
  let nginx;
  let page;

  beforeEach(async () => {
    installation = await Installation.create();
    page = await chromium.browser.newPage({ ignoreHTTPSErrors: true });
  });
  afterEach(() => Promise.all([page.close(), nginx?.stop(), installation.remove()]));

  test.each([
    ["KEYWITNESS_PUBLIC_URL", true, ""],
    ["X-Forwarded-Host", false, "proxy_set_header X-Forwarded-Host $http_host;"],
  ])("with %s, the cookie works for the server's own pages and no others", async (_, hasPublicUrl, directives) => {
    const [port, siblingPort] = await Promise.all([findFreePort(), findFreePort()]);
    const publicUrl = `https://127.0.0.1:${port}`;
    const server = await installation.serve({ KEYWITNESS_PUBLIC_URL: hasPublicUrl ? publicUrl : "" });
    nginx = await startNginx(port, siblingPort, server.url, directives);
    const webSocketUrl = `wss://127.0.0.1:${port}/graphql`;

    await page.goto(`${publicUrl}/livez`);
    await page.evaluate(
      (key) => fetch("/sign-in", { method: "POST", headers: { authorization: `Bearer ${key}` } }),
      ADMIN_KEY,
    );
    expect(await page.context().cookies()).toMatchObject([{ secure: true }]);
    expect(await page.evaluate(openWebSocket, webSocketUrl)).toBe("connection_ack");
    expect(await page.evaluate((url) => fetch(url).then(({ status }) => status), QUERY_PATH)).toBe(200);

    // Another port is another origin of the same site, so the browser sends the cookie despite SameSite=Strict.
    await page.goto(`https://127.0.0.1:${siblingPort}/`);
    expect(await page.evaluate(openWebSocket, webSocketUrl)).toBe(4403);
    await page.getByRole("link").click();
    await page.getByText("To prevent cross-site request forgery").waitFor();
  });
});
