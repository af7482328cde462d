import type { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";
import type { DictionaryReader, DictionaryWriter } from "./dictionary.js";
import type { TimeReader, TimeWriter } from "./times.js";

/** All three write to the same buffer. */
export interface BatchWriters {
  numbers: BinaryWriter;
  strings: DictionaryWriter<string>;
  times: TimeWriter;
}

export interface BatchReaders {
  numbers: BinaryReader;
  strings: DictionaryReader<string>;
  times: TimeReader;
}
