import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { Mutex } from "async-mutex";
import {
  isTransactionFinished,
  findNamedParseMessage,
  PARSE_COMPLETE,
  readRequests,
  readUserName,
  STARTUP_REPLY,
} from "./wire-protocol.js";

/** Disconnects a client that is idle for this long during startup, or in a transaction, where it blocks all others. */
const IDLE_TIMEOUT_MS = 30_000;

/**
 * Multiplexes connections onto PGlite's single backend, one transaction at a time, so that the server, its worker
 * threads and the CLI connect to the embedded database as they would to PostgreSQL. It listens on loopback, and
 * accepts only clients whose user name is a secret generated at startup.
 *
 * The package @electric-sql/pglite-socket also serves PGlite over TCP, but it documents no authentication, so any local
 * user could connect and read every recording.
 */
export class Gateway {
  private readonly secret = Buffer.from(randomBytes(24).toString("hex"));
  private readonly backendMutex = new Mutex();
  /** The Parse messages of the named statements that the backend has prepared. */
  private readonly preparedStatements = new Set<string>();
  private readonly server = createServer({ noDelay: true }, (socket) => {
    socket.setTimeout(IDLE_TIMEOUT_MS).on("timeout", () => socket.destroy());
    this.serveConnection(socket).catch(() => socket.destroy());
  });

  constructor(private readonly database: PGlite) {}

  /** Returns the connection URL, which contains the secret. */
  async startListening(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    const { port } = this.server.address() as AddressInfo;
    return `postgresql://${this.secret}@127.0.0.1:${port}/postgres?sslmode=disable`;
  }

  /** Runs `work` between other connections' transactions. */
  readonly runExclusive = <Result>(work: (database: PGlite) => Promise<Result>): Promise<Result> =>
    this.backendMutex.runExclusive(() => work(this.database));

  /** Waits for every client, including other processes, to disconnect. */
  async stopListening(): Promise<void> {
    await once(this.server.close(), "close");
  }

  private isAuthorized(startupMessage: Buffer): boolean {
    const user = Buffer.from(readUserName(startupMessage));
    return user.length === this.secret.length && timingSafeEqual(user, this.secret);
  }

  private async serveConnection(socket: Socket): Promise<void> {
    const requests = readRequests(socket);
    const startup = await requests.next();
    if (startup.done || !this.isAuthorized(startup.value)) return void socket.destroy();
    socket.setTimeout(0).write(STARTUP_REPLY);

    let releaseBackend: (() => void) | null = null;
    try {
      for await (const request of requests) {
        socket.setTimeout(0);
        releaseBackend ??= await this.backendMutex.acquire();
        const reply = await this.handleRequest(request);
        socket.write(reply);
        if (isTransactionFinished(reply)) {
          releaseBackend();
          releaseBackend = null;
        } else {
          socket.setTimeout(IDLE_TIMEOUT_MS);
        }
      }
    } finally {
      if (releaseBackend) await this.database.exec("ROLLBACK").finally(releaseBackend);
    }
  }

  /**
   * Each connection prepares its own named statements, but the shared backend rejects a duplicate name. A Parse message
   * that the backend has already accepted is therefore acknowledged here instead of being forwarded.
   */
  private async handleRequest(request: Buffer): Promise<Buffer> {
    const parseMessage = findNamedParseMessage(request);
    if (!parseMessage) return this.forwardToBackend(request);
    const statement = parseMessage.toString("latin1");
    if (this.preparedStatements.has(statement)) {
      return Buffer.concat([PARSE_COMPLETE, await this.forwardToBackend(request.subarray(parseMessage.length))]);
    }
    const reply = await this.forwardToBackend(request);
    if (reply[0] === PARSE_COMPLETE[0]) this.preparedStatements.add(statement);
    return reply;
  }

  private async forwardToBackend(request: Buffer): Promise<Buffer> {
    const chunks: Buffer[] = [];
    // `bytes` is a view of memory that PGlite reuses, so it must be copied.
    await this.database.execProtocolRawStream(request, { onRawData: (bytes) => chunks.push(Buffer.from(bytes)) });
    return Buffer.concat(chunks);
  }
}
