// Every address that these tests connect to, directly or through the proxy, is a loopback address of their own servers.
import dns from "node:dns";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import tls from "node:tls";
import { jest } from "@jest/globals";
import ipaddr from "ipaddr.js";
import { readSettings } from "../../../src/common/config.js";
import { fetchOutbound } from "../../../src/protocols/outbound-http.js";
import { Installation } from "../../support/installation.js";
import {
  createCertificate,
  describeWithPrograms,
  findExecutable,
  findFreePort,
  OPENSSL_PATH,
  startProgram,
} from "../../support/programs.js";
import { waitUntil } from "../../support/wait.js";

const PROGRAMS = { Tinyproxy: findExecutable("tinyproxy"), OpenSSL: OPENSSL_PATH };
/** 127.0.0.1 would bypass the proxy. */
const TARGET_ADDRESS = "127.0.0.2";

describeWithPrograms("behind an outbound proxy", PROGRAMS, () => {
  const targets = {};
  let certificate;
  let proxy;
  let proxyUrl;
  let targetRequests;
  let logOffset;

  const getPort = (scheme) => targets[scheme].address().port;
  const getTargetUrl = (host, scheme = "https") => `${scheme}://${host}:${getPort(scheme)}/`;
  const listProxyRequests = () =>
    [
      ...proxy
        .readFile("log")
        .slice(logOffset)
        .matchAll(/Request \(.*\): (\S+ \S+)/g),
    ].map(([, line]) => line);
  const fetchThroughProxy = (url, environment = {}) =>
    fetchOutbound({ settings: readSettings({ HTTPS_PROXY: proxyUrl, HTTP_PROXY: proxyUrl, ...environment }) }, url);

  beforeAll(async () => {
    certificate = createCertificate(`DNS:lms.test,IP:${TARGET_ADDRESS}`);
    const handleRequest = (request, response) => {
      targetRequests.push(`${request.method} ${request.headers.host}`);
      response.setHeader("connection", "close").end("received");
    };
    Object.assign(targets, {
      http: http.createServer(handleRequest),
      https: https.createServer(certificate, handleRequest),
    });
    for (const target of Object.values(targets)) await once(target.listen(0, TARGET_ADDRESS), "listening");
    const port = await findFreePort();
    proxyUrl = `http://keywitness:password@127.0.0.1:${port}`;
    proxy = await startProgram(PROGRAMS.Tinyproxy, ["-d", "-c", "tinyproxy.conf"], port, {
      "tinyproxy.conf": `Listen 127.0.0.1
        Port ${port}
        Timeout 60
        LogFile "log"
        LogLevel Connect
        BasicAuth keywitness password
        ConnectPort ${getPort("https")}\n`,
    });
  });
  afterAll(async () => {
    await proxy?.stop();
    for (const target of Object.values(targets)) target.close().closeAllConnections();
  });
  beforeEach(() => {
    targetRequests = [];
    logOffset = proxy.readFile("log").length;
    jest.spyOn(dns.promises, "lookup").mockResolvedValue([{ address: TARGET_ADDRESS, family: 4 }]);
    const connect = tls.connect;
    jest.spyOn(tls, "connect").mockImplementation((options) => connect({ ...options, ca: certificate.cert }));
  });
  afterEach(() => jest.restoreAllMocks());

  function treatTargetAsPublic() {
    jest.spyOn(ipaddr.IPv4.prototype, "range").mockImplementation(function () {
      return this.toString() === TARGET_ADDRESS ? "unicast" : "loopback";
    });
  }

  test.each([
    ["through the proxy", {}],
    ["in NO_PROXY", { NO_PROXY: "lms.test" }],
  ])("a host %s that resolves to a private address is refused before any connection", async (_, environment) => {
    await expect(fetchThroughProxy(getTargetUrl("lms.test"), environment)).rejects.toThrow("a private address");
    expect([listProxyRequests(), targetRequests]).toEqual([[], []]);
  });

  test("the proxy is given the address that was checked, and the certificate must match the name", async () => {
    treatTargetAsPublic();
    expect(await (await fetchThroughProxy(getTargetUrl("lms.test"))).text()).toBe("received");
    expect(listProxyRequests()).toEqual([`CONNECT ${TARGET_ADDRESS}:${getPort("https")}`]);
    await expect(fetchThroughProxy(getTargetUrl("other.test"))).rejects.toThrow("ERR_TLS_CERT_ALTNAME_INVALID");
    expect(targetRequests).toEqual([`GET lms.test:${getPort("https")}`]);
  });

  test("a host in NO_PROXY is reached directly", async () => {
    treatTargetAsPublic();
    const response = await fetchThroughProxy(getTargetUrl("lms.test"), { no_proxy: "example.test,.lms.test" });
    expect([await response.text(), listProxyRequests()]).toEqual(["received", []]);
  });

  test("a tunnel that the proxy refuses is reported with its status", async () => {
    treatTargetAsPublic();
    await expect(fetchThroughProxy(`https://lms.test:${getPort("http")}/`)).rejects.toThrow(
      `The proxy refused a tunnel to lms.test:${getPort("http")}, with HTTP status 403.`,
    );
  });

  test("plain http, where it is allowed, is forwarded without a tunnel", async () => {
    const url = getTargetUrl(TARGET_ADDRESS, "http");
    const response = await fetchThroughProxy(url, { KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true" });
    expect([await response.text(), listProxyRequests()]).toEqual(["received", [`GET ${url}`]]);
  });

  test("a server delivers its webhooks through HTTPS_PROXY", async () => {
    const installation = await Installation.create();
    try {
      const certificatePath = join(installation.directory, "ca.pem");
      writeFileSync(certificatePath, certificate.cert);
      const { admin } = await installation.serve({
        HTTPS_PROXY: proxyUrl,
        NODE_EXTRA_CA_CERTS: certificatePath,
        KEYWITNESS_ALLOW_PRIVATE_TARGETS: "true",
      });
      const url = getTargetUrl(TARGET_ADDRESS);
      await admin.query("mutation ($url: String!) { createWebhook(url: $url) { secret } }", { url });
      await admin.ingest({ sessionId: "essay", userId: "ada", events: [] });
      await admin.close("essay");
      await waitUntil(() => targetRequests.length > 0);
      expect(listProxyRequests()).toEqual([`CONNECT ${TARGET_ADDRESS}:${getPort("https")}`]);
    } finally {
      await installation.remove();
    }
  });
});

test("a proxy's scheme defaults to http, and SOCKS, which would bypass the address check, is rejected", () => {
  expect(readSettings({ https_proxy: "proxy.test:3128" }).proxy.httpsProxy).toBe("http://proxy.test:3128");
  expect(() => readSettings({ HTTPS_PROXY: "socks5://proxy.test" })).toThrow(
    "HTTPS_PROXY must be an http or https URL.",
  );
});
