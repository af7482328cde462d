import type { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";

const CODE_UNITS_PER_CHUNK = 4_096;

/** Dictionary encoding. A new value is written as the next unused index and a literal; a repeated one as its index. */
export class DictionaryWriter<Value> {
  private readonly indexesByValue = new Map<Value, number>();

  constructor(
    private readonly writer: BinaryWriter,
    private readonly writeLiteral: (value: Value) => void,
  ) {}

  write(value: Value): void {
    const knownIndex = this.indexesByValue.get(value);
    this.writer.uint32(knownIndex ?? this.indexesByValue.size);
    if (knownIndex !== undefined) return;
    this.indexesByValue.set(value, this.indexesByValue.size);
    this.writeLiteral(value);
  }
}

export class DictionaryReader<Value> {
  private readonly values: Value[] = [];

  constructor(
    private readonly reader: BinaryReader,
    private readonly readLiteral: () => Value,
  ) {}

  read(): Value {
    const index = this.reader.uint32();
    if (index === this.values.length) this.values.push(this.readLiteral());
    return this.values[index];
  }
}

/** Writes UTF-16 code units, since UTF-8 can't represent the unpaired surrogate in an edit that splits an emoji. */
export function createStringWriter(writer: BinaryWriter): DictionaryWriter<string> {
  return new DictionaryWriter(writer, (text) => {
    writer.uint32(text.length);
    for (let index = 0; index < text.length; index++) writer.uint32(text.charCodeAt(index));
  });
}

export function createStringReader(reader: BinaryReader): DictionaryReader<string> {
  return new DictionaryReader(reader, () => {
    let text = "";
    // Appending one code unit at a time would build a rope, which takes 32 bytes for each.
    for (let remainingCount = reader.uint32(); remainingCount > 0; remainingCount -= CODE_UNITS_PER_CHUNK) {
      const codeUnits: number[] = [];
      while (codeUnits.length < Math.min(remainingCount, CODE_UNITS_PER_CHUNK)) codeUnits.push(reader.uint32());
      text += String.fromCharCode(...codeUnits);
    }
    return text;
  });
}
