// Only src/store may import this module: it converts between the opaque `Database` and Prisma's client.
import type { Prisma } from "../generated/client.js";

declare const databaseBrand: unique symbol;

/** An opaque handle for the connection pool or for a transaction. Pass it to the functions in src/store. */
export interface Database {
  readonly [databaseBrand]: true;
}

export function getClient(db: Database): Prisma.TransactionClient {
  return db as unknown as Prisma.TransactionClient;
}

export function toDatabase(client: Prisma.TransactionClient): Database {
  return client as unknown as Database;
}
