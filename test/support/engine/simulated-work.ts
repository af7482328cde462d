// Builds a session's streams and final text step by step. All of its typing is simulated.
import { simulatedProse, simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";

const PAUSE_MS = 700;

export class SimulatedWork {
  streams = [];
  text = "";
  #time = 0;
  #seed = 1000;

  constructor() {
    this.startStream();
  }

  /** `initialText` is what the field holds when the stream starts. */
  startStream(initialText = this.text) {
    this.text = initialText;
    const edits = [{ time: 0, inputType: "initialText", position: 0, removed: 0, text: initialText }];
    this.streams.push({ batches: [{ number: 0, events: [], edits, focusLosses: [] }] });
    this.#time = 0;
    return this;
  }

  /** Appends about `length` characters. `transform` can pass the typing through an input path. */
  type(typist, length, transform = (content) => content) {
    const seed = this.#seed++;
    const prose = `${simulatedProse(seed, length)} `;
    const { events, edits } = transform(
      simulateTyping(simulatedTypist(typist), prose, { seed, start: this.#time + PAUSE_MS }),
    );
    const offset = this.text.length;
    this.#addEvents(events);
    for (const edit of edits) this.#applyEdit({ ...edit, position: offset + edit.position });
    return this;
  }

  /** Types about `length` characters, selects them and deletes them. */
  typeAndDelete(typist, length, transform = (content) => content) {
    const position = this.text.length;
    this.type(typist, length, transform).press(["Backspace"], 1);
    const removed = this.text.length - position;
    this.#applyEdit({ time: this.#time, inputType: "deleteContentBackward", position, removed, text: "" });
    return this;
  }

  /** Presses `codes` in rotation, without changing the text. */
  press(codes, count) {
    for (let index = 0; index < count; index++) {
      const [code, time] = [codes[index % codes.length], this.#time + 90 + ((index * index) % 47)];
      this.#addEvents([
        { type: "DOWN", time, code },
        { type: "UP", time: time + 40 + ((17 * index) % 43), code },
      ]);
    }
    return this;
  }

  paste(text) {
    this.#time += PAUSE_MS;
    this.#applyEdit({ time: this.#time, inputType: "insertFromPaste", position: this.text.length, removed: 0, text });
    return this;
  }

  toSession(overrides = {}) {
    return { streams: this.streams, finalText: this.text, ...overrides };
  }

  #addEvents(events) {
    for (const event of events) {
      this.streams.at(-1).batches[0].events.push(event);
      this.#time = Math.max(this.#time, event.time);
    }
  }

  #applyEdit(edit) {
    this.streams.at(-1).batches[0].edits.push(edit);
    this.text = this.text.slice(0, edit.position) + edit.text + this.text.slice(edit.position + edit.removed);
  }
}
