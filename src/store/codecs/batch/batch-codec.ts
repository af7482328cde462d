import { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";
import type { BatchContent, KeyEvent } from "../../../engine/keystrokes/types.js";
import { createStringReader, createStringWriter } from "./dictionary.js";
import { readEdits, writeEdits } from "./edits.js";
import { readEvents, writeEvents } from "./events.js";
import { TimeReader, TimeWriter } from "./times.js";
import type { BatchReaders } from "./types.js";

const FORMAT_VERSION = 1;

/**
 * Encodes a batch losslessly. Equal batches encode to equal bytes on any machine, and duplicate batches are detected
 * by comparing those bytes. A general-purpose compressor doesn't guarantee that.
 */
export function encodeBatch({ events, edits, focusLosses }: BatchContent): Uint8Array<ArrayBuffer> {
  const ticksPerMs = events.every((event) => Number.isInteger(event.time)) ? 1 : 10;
  const numbers = new BinaryWriter().uint32(FORMAT_VERSION).uint32(ticksPerMs);
  const writers = { numbers, strings: createStringWriter(numbers), times: new TimeWriter(numbers, ticksPerMs) };
  writeEvents(writers, events);
  writeEdits(writers, edits);
  numbers.uint32(focusLosses.length);
  for (const time of focusLosses) writers.times.write(time);
  return numbers.finish();
}

function createReaders(bytes: Uint8Array): BatchReaders {
  if (bytes[0] !== FORMAT_VERSION) {
    throw new Error(`A stored batch has format ${bytes[0]}, but this release reads only format ${FORMAT_VERSION}.`);
  }
  const numbers = new BinaryReader(bytes.subarray(1));
  return { numbers, strings: createStringReader(numbers), times: new TimeReader(numbers, numbers.uint32()) };
}

/** Decodes only the key events, which come first. */
export function decodeEvents(bytes: Uint8Array): KeyEvent[] {
  return readEvents(createReaders(bytes));
}

export function decodeBatch(bytes: Uint8Array): BatchContent {
  const readers = createReaders(bytes);
  const events = readEvents(readers);
  const edits = readEdits(readers);
  const focusLosses = Array.from({ length: readers.numbers.uint32() }, () => readers.times.read());
  return { events, edits, focusLosses };
}
