import { concatenateSourcedTexts, sliceSourcedText, type SourcedText } from "./sourced-text.js";

/** About the square root of the maximum text length, which balances the costs of seeking a chunk and editing it. */
const CHUNK_LENGTH = 1024;

/** An editable `SourcedText`, stored in chunks so that an edit doesn't copy all of it. */
export class TextBuffer {
  length = 0;
  private chunks: SourcedText[] = [{ text: "", sourceIds: [] }];
  /** The chunk of the latest edit and its position in the text. The next edit is usually in the same chunk. */
  private chunkIndex = 0;
  private chunkStart = 0;

  read(): SourcedText {
    return sliceSourcedText(concatenateSourcedTexts(this.chunks), 0);
  }

  /** The range must lie within the text. */
  sliceText(from: number, to: number): string {
    let text = "";
    while (from + text.length < to) {
      const position = from + text.length;
      text += this.seekChunk(position).text.slice(position - this.chunkStart, to - this.chunkStart);
    }
    return text;
  }

  insert(position: number, inserted: SourcedText): void {
    const chunk = this.seekChunk(position);
    const offset = position - this.chunkStart;
    this.length += inserted.text.length;
    if (chunk.text.length + inserted.text.length <= 2 * CHUNK_LENGTH) {
      if (offset === chunk.text.length) {
        chunk.text += inserted.text;
        for (const sourceId of inserted.sourceIds) chunk.sourceIds.push(sourceId);
      } else {
        chunk.text = chunk.text.slice(0, offset) + inserted.text + chunk.text.slice(offset);
        chunk.sourceIds.splice(offset, 0, ...inserted.sourceIds);
      }
      return;
    }
    const combined = concatenateSourcedTexts([
      sliceSourcedText(chunk, 0, offset),
      inserted,
      sliceSourcedText(chunk, offset),
    ]);
    const pieces = Array.from({ length: Math.ceil(combined.text.length / CHUNK_LENGTH) }, (_, index) =>
      sliceSourcedText(combined, index * CHUNK_LENGTH, (index + 1) * CHUNK_LENGTH),
    );
    this.chunks.splice(this.chunkIndex, 1, ...pieces);
  }

  /** The range must lie within the text. */
  remove(position: number, count: number): SourcedText {
    const parts: SourcedText[] = [];
    for (let remainingCount = count; remainingCount > 0;) {
      const chunk = this.seekChunk(position);
      const offset = position - this.chunkStart;
      const text = chunk.text.slice(offset, offset + remainingCount);
      parts.push({ text, sourceIds: chunk.sourceIds.splice(offset, text.length) });
      chunk.text = chunk.text.slice(0, offset) + chunk.text.slice(offset + text.length);
      remainingCount -= text.length;
      if (chunk.text === "" && this.chunkIndex < this.chunks.length - 1) this.chunks.splice(this.chunkIndex, 1);
    }
    this.length -= count;
    return concatenateSourcedTexts(parts);
  }

  /** Moves to the chunk that contains `position`, or to the last chunk, and returns it. */
  private seekChunk(position: number): SourcedText {
    const { chunks } = this;
    while (position < this.chunkStart) this.chunkStart -= chunks[--this.chunkIndex].sourceIds.length;
    while (
      this.chunkIndex < chunks.length - 1 &&
      position >= this.chunkStart + chunks[this.chunkIndex].sourceIds.length
    ) {
      this.chunkStart += chunks[this.chunkIndex++].sourceIds.length;
    }
    return chunks[this.chunkIndex];
  }
}
