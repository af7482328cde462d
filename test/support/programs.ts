// Finds and runs the third-party programs that some tests need.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { waitUntil } from "./wait.js";

/** Also searches /usr/sbin, where Debian installs servers, and which is on the PATH of root only. */
export function findExecutable(...names: string[]) {
  return [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find((path) => existsSync(path));
}

/** Skips the tests if a program has no path, or fails if KEYWITNESS_REQUIRE_PROGRAMS is set, as it is in .ci/run. */
export function describeWithPrograms(
  name: string,
  pathsByProgram: Record<string, string | undefined>,
  defineTests: () => void,
) {
  const missingPrograms = Object.keys(pathsByProgram).filter((program) => !pathsByProgram[program]);
  if (missingPrograms.length === 0) return describe(name, defineTests);
  if (!process.env.KEYWITNESS_REQUIRE_PROGRAMS) return describe.skip(name, defineTests);
  test(name, () => {
    throw new Error(`These tests need ${missingPrograms.join(" and ")}.`);
  });
}

export async function findFreePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** PostgreSQL and PgBouncer refuse to run as root, so root runs every server as `nobody`. */
export function getServerAccount() {
  const getNobodyId = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  return process.getuid() === 0
    ? { uid: getNobodyId("-u"), gid: getNobodyId("-g") }
    : { uid: process.getuid(), gid: process.getgid() };
}

/** Writes `files` into `directory`, for the server account alone. */
export function writeServerFiles(directory: string, files: Record<string, string>) {
  const { uid, gid } = getServerAccount();
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(directory, name), content, { mode: 0o600 });
    chownSync(join(directory, name), uid, gid);
  }
}

export function createServerDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "keywitness-server-"));
  const { uid, gid } = getServerAccount();
  chownSync(directory, uid, gid);
  return directory;
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  const isConnected = await once(socket, "connect").then(Boolean, () => false);
  socket.destroy();
  return isConnected;
}

/** Runs a server in a temporary directory that holds `files`, and resolves when it listens on `port`. */
export async function startProgram(path: string, args: string[], port: number, files: Record<string, string>) {
  const directory = createServerDirectory();
  writeServerFiles(directory, files);
  const child = spawn(path, args, { ...getServerAccount(), cwd: directory });
  const exited = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  await waitUntil(() => {
    if (child.exitCode !== null) throw new Error(`${path} exited with code ${child.exitCode}: ${output}`);
    return isListening(port);
  });
  return {
    readFile: (name: string) => readFileSync(join(directory, name), "utf8"),
    async stop() {
      child.kill();
      await exited;
      rmSync(directory, { recursive: true });
    },
  };
}

export const OPENSSL_PATH = findExecutable("openssl");

/** Returns a self-signed certificate and its key, as PEM. An example of `subjectAltName` is `DNS:lms.test`. */
export function createCertificate(subjectAltName: string) {
  const args = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=test -addext".split(
    " ",
  );
  const pem = execFileSync(OPENSSL_PATH, [...args, `subjectAltName=${subjectAltName}`], { stdio: "pipe" }).toString();
  const [key, cert] = pem.split(/(?=-----BEGIN CERTIFICATE)/);
  return { key, cert };
}
