import { closeSync, fsyncSync, openSync } from "node:fs";
import type { Extension } from "@electric-sql/pglite";
import { PAGE_BYTES, zeroUnusedBytes } from "./page-format.js";

interface FileStream {
  path: string;
  nfd?: number;
  node: unknown;
}

/** The members of Emscripten's NODEFS that the hooks use. */
interface NodeFileSystem {
  realPath(node: unknown): string;
  stream_ops: {
    fsync?(stream: FileStream): number;
    write(stream: FileStream, bytes: ArrayBufferView, offset: number, length: number, position: number): number;
  };
}

/** A file of a table or an index, with the number of its 1 GiB segment. Free space and visibility maps don't match. */
const RELATION_PATH_PATTERN = /\/base\/\d+\/\d+(?:\.(\d+))?$/;
const PAGES_PER_SEGMENT = 2 ** 30 / PAGE_BYTES;

export function syncPath(path: string): void {
  // Windows can't open a directory, and its file system journal makes the sync unnecessary.
  if (process.platform === "win32") return;
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** PGlite's file system ignores fsync. */
function addFsync(fileSystem: NodeFileSystem): void {
  fileSystem.stream_ops.fsync = ({ nfd, node }) => {
    if (nfd === undefined) syncPath(fileSystem.realPath(node));
    else fsyncSync(nfd);
    return 0;
  };
}

/** Adds no write of its own, so the write-ahead log protects each page against a torn write as before. */
function zeroPagesOnWrite({ stream_ops: operations }: NodeFileSystem): void {
  const writeBytes = operations.write;
  operations.write = (stream, bytes, offset, length, position) => {
    const match = RELATION_PATH_PATTERN.exec(stream.path);
    if (match && position % PAGE_BYTES === 0) {
      const firstBlock = Number(match[1] ?? 0) * PAGES_PER_SEGMENT + position / PAGE_BYTES;
      for (let index = 0; (index + 1) * PAGE_BYTES <= length; index++) {
        const page = Buffer.from(bytes.buffer, bytes.byteOffset + offset + index * PAGE_BYTES, PAGE_BYTES);
        zeroUnusedBytes(page, firstBlock + index);
      }
    }
    return writeBytes(stream, bytes, offset, length, position);
  };
}

function installHooks(module: unknown): void {
  const fileSystem = (module as { NODEFS: NodeFileSystem }).NODEFS;
  addFsync(fileSystem);
  zeroPagesOnWrite(fileSystem);
}

/** As an extension, the hooks are installed before PostgreSQL starts, so they also apply to crash recovery. */
export const FILE_SYSTEM_HOOKS: Extension = {
  name: "file-system-hooks",
  setup: async (_database, options) => ({ emscriptenOpts: { ...options, preRun: [...options.preRun, installHooks] } }),
};
