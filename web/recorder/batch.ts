// Queued batches hold tuples, which take a third of the `localStorage` space that named fields would. Their JSON is a
// stored format: a later release must be able to send what an earlier one queued.

/** Pairs of a modifier's DOM name and its API name. The index of a pair is its bit in `modifierBits`. */
const MODIFIERS = [
  ["Shift", "SHIFT"],
  ["Control", "CONTROL"],
  ["Alt", "ALT"],
  ["Meta", "META"],
  ["AltGraph", "ALT_GRAPH"],
  ["CapsLock", "CAPS_LOCK"],
];

type PackedKeyEvent = [
  time: number,
  isDown: number,
  code: string,
  key: string,
  keyCode: number,
  repeat: number,
  modifierBits: number,
];
type PackedEdit = [time: number, inputType: string, position: number, removed: number, text: string];

export interface BatchContent {
  keys: PackedKeyEvent[];
  edits: PackedEdit[];
  focusLosses: number[];
}

export interface Batch extends BatchContent {
  streamId: string;
  number: number;
  /** The session's token and the absolute `tokenUrl`, with which a page of another session can send the batch. */
  token?: string;
  tokenUrl?: string;
}

export function createEmptyContent(): BatchContent {
  return { keys: [], edits: [], focusLosses: [] };
}

/** Rounds to microseconds, the best resolution of browser clocks. Further digits are floating-point noise. */
export function roundTime(time: number): number {
  return Math.round(time * 1000) / 1000;
}

export function packKeyEvent(event: KeyboardEvent, time: number): PackedKeyEvent {
  const { type, code, key, keyCode, repeat } = event;
  const modifierBits = MODIFIERS.reduce((bits, [name], bit) => bits | (Number(event.getModifierState(name)) << bit), 0);
  return [time, Number(type === "keydown"), code, key, keyCode, Number(repeat), modifierBits];
}

/** Converts a batch to the fields of `IngestEventsInput` that don't identify the session. */
export function toIngestInput({ streamId, number, keys, edits, focusLosses }: Batch): object {
  return {
    streamId,
    batch: number,
    device: number === 0 ? describeDevice() : undefined,
    events: keys.map(([time, isDown, code, key, keyCode, repeat, modifierBits]) => ({
      type: isDown ? "DOWN" : "UP",
      time,
      code,
      key,
      keyCode,
      repeat: Boolean(repeat),
      modifiers: MODIFIERS.filter((_, bit) => modifierBits & (1 << bit)).map(([, name]) => name),
    })),
    edits: edits.map(([time, inputType, position, removed, text]) => ({ time, inputType, position, removed, text })),
    focusLosses,
  };
}

/** The server's limit on the length of each field of `DeviceInput`. */
const MAX_DEVICE_FIELD_LENGTH = 512;

function describeDevice(): object {
  return {
    userAgent: navigator.userAgent.slice(0, MAX_DEVICE_FIELD_LENGTH),
    platform: navigator.platform,
    touch: matchMedia("(pointer: coarse)").matches,
  };
}
