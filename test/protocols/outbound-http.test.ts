import { once } from "node:events";
import { createServer } from "node:http";
import { checkTargetUrl, fetchOutbound } from "../../src/protocols/outbound-http.js";
import { isPublicAddress } from "../../src/protocols/public-addresses.js";

describe("with the default settings", () => {
  const context = { settings: {} };

  test("fetchOutbound doesn't connect to a host name that resolves to a private address", async () => {
    let connectionCount = 0;
    const server = createServer().on("connection", () => connectionCount++);
    await once(server.listen(0, "127.0.0.1"), "listening");
    try {
      await expect(fetchOutbound(context, `https://localhost:${server.address().port}/`)).rejects.toThrow(
        "resolves to a private address",
      );
      expect(connectionCount).toBe(0);
    } finally {
      server.close().closeAllConnections();
    }
  });

  test.each(["https://127.0.0.1/", "https://2130706433/", "https://[::1]/", "https://[::ffff:127.0.0.1]/"])(
    "checkTargetUrl rejects %s",
    (url) => {
      expect(() => checkTargetUrl(context, url)).toThrow("resolves to a private address");
    },
  );

  test("checkTargetUrl rejects plain http and other schemes", () => {
    expect(() => checkTargetUrl(context, "http://lms.example.edu/")).toThrow("Plain http is refused");
    expect(() => checkTargetUrl(context, "file:///notes")).toThrow("must use https");
  });
});

test("isPublicAddress classifies addresses without connecting to them", () => {
  const privateAddresses = [
    "10.1.2.3",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.1.1",
    "100.64.0.1",
    "0.0.0.0",
    "fd00::1",
    "fe80::1",
    "64:ff9b::a00:1",
    "::a00:1",
  ];
  expect(privateAddresses.filter(isPublicAddress)).toEqual([]);
  expect(["93.184.216.34", "2606:2800:220:1::1"].every(isPublicAddress)).toBe(true);
});
