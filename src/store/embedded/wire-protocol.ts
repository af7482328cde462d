// The subset of PostgreSQL's wire protocol that the gateway needs:
// https://www.postgresql.org/docs/current/protocol-message-formats.html
import type { Socket } from "node:net";

const toTypeCode = (letter: string): number => letter.charCodeAt(0);
const SYNC = toTypeCode("S");
const QUERY = toTypeCode("Q");
const PARSE = toTypeCode("P");
/** PostgreSQL's own limit. It bounds the memory that an unauthenticated client can use. */
const MAX_STARTUP_BYTES = 10_000;

const AUTHENTICATION_OK = Buffer.from("R\0\0\0\x08\0\0\0\0");
const READY_FOR_QUERY_IDLE = Buffer.from("Z\0\0\0\x05I");
export const STARTUP_REPLY = Buffer.concat([AUTHENTICATION_OK, READY_FOR_QUERY_IDLE]);

export const PARSE_COMPLETE = Buffer.from("1\0\0\0\x04");

/** Returns the request's first message if it is a Parse message for a named statement. */
export function findNamedParseMessage(request: Buffer): Buffer | null {
  return request[0] === PARSE && request[5] !== 0 ? request.subarray(0, 1 + request.readUInt32BE(1)) : null;
}

/** True if `reply` ends with ReadyForQuery in the idle state, meaning that no transaction is open. */
export function isTransactionFinished(reply: Buffer): boolean {
  return reply.subarray(-READY_FOR_QUERY_IDLE.length).equals(READY_FOR_QUERY_IDLE);
}

export function readUserName(startupMessage: Buffer): string {
  const fields = startupMessage.toString("utf8", 8).split("\0");
  return fields[fields.indexOf("user") + 1];
}

/** Returns null if the message is incomplete. */
function getStartupLength(pending: Buffer): number | null {
  if (pending.length < 4) return null;
  const length = pending.readUInt32BE(0);
  if (length < 8 || length > MAX_STARTUP_BYTES) {
    throw new Error(`The startup message has ${length} bytes; it must have from 8 to ${MAX_STARTUP_BYTES}.`);
  }
  return length <= pending.length ? length : null;
}

/** A request ends with a Sync or Query message, after which the client awaits a reply. Returns null if incomplete. */
function getRequestLength(pending: Buffer): number | null {
  for (let start = 0; start + 5 <= pending.length;) {
    const end = start + 1 + pending.readUInt32BE(start + 1);
    if (end > pending.length) break;
    if (pending[start] === SYNC || pending[start] === QUERY) return end;
    start = end;
  }
  return null;
}

/** Yields the startup message, and then each complete request. */
export async function* readRequests(socket: Socket): AsyncGenerator<Buffer> {
  let pending: Buffer = Buffer.alloc(0);
  let getNextLength = getStartupLength;
  for await (const chunk of socket as AsyncIterable<Buffer>) {
    pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk]);
    for (let length = getNextLength(pending); length !== null; length = getNextLength(pending)) {
      yield pending.subarray(0, length);
      pending = pending.subarray(length);
      getNextLength = getRequestLength;
    }
  }
}
