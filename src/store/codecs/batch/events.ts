import { type KeyEvent, type Modifier, MODIFIERS } from "../../../engine/keystrokes/types.js";
import type { BatchReaders, BatchWriters } from "./types.js";

/*
 * Each key has a slot, which holds the key's latest description: every field of an event except `type` and `time`.
 * An event is written as a header (the slot index and the two flags below) and a time. Its description follows only if
 * it differs from the one in the slot.
 */
const IS_UP = 1;
const HAS_DESCRIPTION = 2;
const SLOT_SHIFT = 2;

/** A description starts with these flags. The values are part of the stored format, and must not change. */
const HAS_CODE = 1;
const HAS_KEY = 2;
const HAS_KEY_CODE = 4;
const HAS_REPEAT = 8;
const IS_REPEAT = 16;
const HAS_MODIFIERS = 32;
const MODIFIER_FLAGS: Record<Modifier, number> = {
  SHIFT: 64,
  CONTROL: 128,
  ALT: 256,
  META: 512,
  ALT_GRAPH: 1024,
  CAPS_LOCK: 2048,
};

type Description = Omit<KeyEvent, "type" | "time">;

export function writeEvents(writers: BatchWriters, events: readonly KeyEvent[]): void {
  const slots = new Map<string | number | undefined, { index: number; latest: KeyEvent; flags: number }>();
  writers.numbers.uint32(events.length);
  for (const event of events) {
    const keyId = event.code ?? event.key ?? event.keyCode;
    const slot = slots.get(keyId);
    const index = slot?.index ?? slots.size;
    const flags = computeDescriptionFlags(event);
    const isUnchanged = slot?.flags === flags && slot.latest.key === event.key && slot.latest.keyCode === event.keyCode;
    writers.numbers.uint32(
      (index << SLOT_SHIFT) | (isUnchanged ? 0 : HAS_DESCRIPTION) | (event.type === "UP" ? IS_UP : 0),
    );
    writers.times.write(event.time);
    if (isUnchanged) continue;
    writeDescription(writers, event, flags);
    slots.set(keyId, { index, latest: event, flags });
  }
}

export function readEvents(readers: BatchReaders): KeyEvent[] {
  const slots: Description[] = [];
  const events: KeyEvent[] = [];
  for (let remainingCount = readers.numbers.uint32(); remainingCount > 0; remainingCount--) {
    const header = readers.numbers.uint32();
    const time = readers.times.read();
    if (header & HAS_DESCRIPTION) slots[header >> SLOT_SHIFT] = readDescription(readers);
    events.push({ type: header & IS_UP ? "UP" : "DOWN", time, ...slots[header >> SLOT_SHIFT] });
  }
  return events;
}

function computeDescriptionFlags({ code, key, keyCode, repeat, modifiers }: KeyEvent): number {
  let flags = 0;
  if (code !== undefined) flags |= HAS_CODE;
  if (key !== undefined) flags |= HAS_KEY;
  if (keyCode !== undefined) flags |= HAS_KEY_CODE;
  if (repeat !== undefined) flags |= HAS_REPEAT;
  if (repeat) flags |= IS_REPEAT;
  return modifiers?.reduce((bits, modifier) => bits | MODIFIER_FLAGS[modifier], flags | HAS_MODIFIERS) ?? flags;
}

function writeDescription({ numbers, strings }: BatchWriters, { code, key, keyCode }: KeyEvent, flags: number): void {
  numbers.uint32(flags);
  if (code !== undefined) strings.write(code);
  if (key !== undefined) strings.write(key);
  if (keyCode !== undefined) numbers.int32(keyCode);
}

function readDescription({ numbers, strings }: BatchReaders): Description {
  const flags = numbers.uint32();
  const description: Description = {};
  if (flags & HAS_CODE) description.code = strings.read();
  if (flags & HAS_KEY) description.key = strings.read();
  if (flags & HAS_KEY_CODE) description.keyCode = numbers.int32();
  if (flags & HAS_REPEAT) description.repeat = (flags & IS_REPEAT) !== 0;
  if (flags & HAS_MODIFIERS) description.modifiers = MODIFIERS.filter((modifier) => flags & MODIFIER_FLAGS[modifier]);
  return description;
}
