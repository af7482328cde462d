import { FINGER_BY_KEY_CLASS, FINGER_COUNT, KEY_CLASS_COUNT, ZONE_BY_KEY_CLASS, ZONE_COUNT } from "./key-classes.js";
import { LATENCY_BIN_EDGES_MS, TRIGRAPH_HASH_BITS } from "./parameters.js";
import type { Sequence } from "./sequence.js";
import type { ContextName } from "./types.js";

/** A categorical variable of a keystroke and its neighbors. */
interface Context {
  cellCount: number;
  /** Returns each keystroke's cell, in [0, `cellCount`). */
  assignCells(sequence: Sequence): Uint8Array | Uint16Array;
}

type KeyColumn = "beforePrevious" | "previous" | "key" | "next";

function groupByKey(column: KeyColumn): Context {
  return { cellCount: KEY_CLASS_COUNT, assignCells: (sequence) => sequence[column] };
}

function groupByZone(column: KeyColumn): Context {
  return groupByTable(column, ZONE_BY_KEY_CLASS, ZONE_COUNT);
}

function groupByFinger(column: KeyColumn): Context {
  return groupByTable(column, FINGER_BY_KEY_CLASS, FINGER_COUNT);
}

function groupByTable(column: KeyColumn, cellByKeyClass: Uint8Array, cellCount: number): Context {
  function assignCells(sequence: Sequence): Uint8Array {
    const keyClasses = sequence[column];
    const cells = new Uint8Array(keyClasses.length);
    for (let index = 0; index < keyClasses.length; index++) cells[index] = cellByKeyClass[keyClasses[index]];
    return cells;
  }
  return { cellCount, assignCells };
}

/** A missing latency (NaN) goes in the last bin, because it is most often a pause. */
function groupByLatencyBin(column: "latency" | "nextLatency"): Context {
  function assignCells(sequence: Sequence): Uint8Array {
    const latencies = sequence[column];
    const bins = new Uint8Array(latencies.length);
    for (let index = 0; index < latencies.length; index++) {
      let bin = 0;
      while (bin < LATENCY_BIN_EDGES_MS.length && !(latencies[index] < LATENCY_BIN_EDGES_MS[bin])) bin++;
      bins[index] = bin;
    }
    return bins;
  }
  return { cellCount: LATENCY_BIN_EDGES_MS.length + 1, assignCells };
}

/** Cell 1 if the key was pressed before the previous key was released, otherwise cell 0. */
function groupByRollover(): Context {
  return {
    cellCount: 2,
    assignCells: ({ key, hold, latency }) =>
      key.map((_, index) => Number(index > 0 && latency[index] < hold[index - 1])),
  };
}

/** The interaction of `contexts`, with a cell for each combination of their cells. */
function combineContexts(...contexts: Context[]): Context {
  function assignCells(sequence: Sequence): Uint16Array {
    const combinedCells = new Uint16Array(sequence.length);
    for (const context of contexts) {
      const cells = context.assignCells(sequence);
      for (let index = 0; index < cells.length; index++) {
        combinedCells[index] = combinedCells[index] * context.cellCount + cells[index];
      }
    }
    return combinedCells;
  }
  return { cellCount: contexts.reduce((product, context) => product * context.cellCount, 1), assignCells };
}

/** 2³² divided by the golden ratio, as in Knuth's multiplicative hashing. */
const HASH_MULTIPLIER = 0x9e3779b1;

/** Feature hashing bounds a profile's size without a list of trigraphs, which would be specific to one language. */
function groupByTrigraphHash(first: KeyColumn, second: KeyColumn, third: KeyColumn): Context {
  function assignCells(sequence: Sequence): Uint16Array {
    const [firstKeys, secondKeys, thirdKeys] = [sequence[first], sequence[second], sequence[third]];
    const hashes = new Uint16Array(sequence.length);
    for (let index = 0; index < hashes.length; index++) {
      const trigraph = (firstKeys[index] * KEY_CLASS_COUNT + secondKeys[index]) * KEY_CLASS_COUNT + thirdKeys[index];
      hashes[index] = Math.imul(trigraph + 1, HASH_MULTIPLIER) >>> (32 - TRIGRAPH_HASH_BITS);
    }
    return hashes;
  }
  return { cellCount: 2 ** TRIGRAPH_HASH_BITS, assignCells };
}

export const CONTEXTS: Record<ContextName, Context> = {
  global: combineContexts(),
  key: groupByKey("key"),
  previousKey: groupByKey("previous"),
  digraphIn: combineContexts(groupByKey("previous"), groupByKey("key")),
  digraphOut: combineContexts(groupByKey("key"), groupByKey("next")),
  trigraphIn: groupByTrigraphHash("beforePrevious", "previous", "key"),
  trigraphAround: groupByTrigraphHash("previous", "key", "next"),
  fingersIn: combineContexts(groupByFinger("previous"), groupByFinger("key")),
  zonesIn: combineContexts(groupByZone("previous"), groupByZone("key")),
  zonesOut: combineContexts(groupByZone("key"), groupByZone("next")),
  threeZonesIn: combineContexts(groupByZone("beforePrevious"), groupByZone("previous"), groupByZone("key")),
  threeZonesAround: combineContexts(groupByZone("previous"), groupByZone("key"), groupByZone("next")),
  zonesAndRolloverIn: combineContexts(groupByZone("previous"), groupByZone("key"), groupByRollover()),
  latencyIn: groupByLatencyBin("latency"),
  latencyOut: groupByLatencyBin("nextLatency"),
  zoneAndLatencyOut: combineContexts(groupByZone("key"), groupByLatencyBin("nextLatency")),
  zonesAndLatencyOut: combineContexts(groupByZone("key"), groupByZone("next"), groupByLatencyBin("nextLatency")),
};
