import type { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";
import { DictionaryReader, DictionaryWriter } from "./dictionary.js";

/*
 * A time is encoded as a delta in ticks from the previous time, and an optional remainder. Chromium's clock has a
 * resolution of 0.1 ms but returns values such as 12345.700000047684. That rounding error has only a few distinct
 * values in a batch, so it is dictionary-encoded. A time that wouldn't decode bit for bit is written as a double.
 */

/** A delta of this size, shifted left for the remainder flag, fits in an int32 and never equals `DOUBLE_ESCAPE`. */
const MAX_DELTA_TICKS = 2 ** 29;
const DOUBLE_ESCAPE = -(2 ** 31);

export class TimeWriter {
  private readonly remainders: DictionaryWriter<number>;
  private ticks = 0;

  constructor(
    private readonly writer: BinaryWriter,
    private readonly ticksPerMs: number,
  ) {
    this.remainders = new DictionaryWriter(writer, (remainder) => writer.double(remainder));
  }

  write(time: number): void {
    const delta = Math.round(time * this.ticksPerMs) - this.ticks;
    const rounded = (this.ticks + delta) / this.ticksPerMs;
    const remainder = time - rounded;
    if (Math.abs(delta) <= MAX_DELTA_TICKS && Object.is(rounded + remainder, time) && !Object.is(time, -0)) {
      this.writer.sint32(delta * 2 + (remainder === 0 ? 0 : 1));
      if (remainder !== 0) this.remainders.write(remainder);
      this.ticks += delta;
    } else {
      this.writer.sint32(DOUBLE_ESCAPE).double(time);
      this.ticks = Math.round(time * this.ticksPerMs);
    }
  }
}

export class TimeReader {
  private readonly remainders: DictionaryReader<number>;
  private ticks = 0;

  constructor(
    private readonly reader: BinaryReader,
    private readonly ticksPerMs: number,
  ) {
    this.remainders = new DictionaryReader(reader, () => reader.double());
  }

  read(): number {
    const token = this.reader.sint32();
    if (token === DOUBLE_ESCAPE) {
      const time = this.reader.double();
      this.ticks = Math.round(time * this.ticksPerMs);
      return time;
    }
    this.ticks += token >> 1;
    return this.ticks / this.ticksPerMs + (token & 1 ? this.remainders.read() : 0);
  }
}
