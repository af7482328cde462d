// Models of what a browser records when typing passes through an input method, a touch keyboard or a coarse clock.
// They follow the public reports that each one cites. They are not recordings, and are no evidence of accuracy.
import { resolvePhysicalKey } from "../keystrokes/key-identity.js";
import { findUsKey } from "../keystrokes/layout.js";
import type { BatchContent, Edit, KeyEvent } from "../keystrokes/types.js";
import type { Defect } from "../types.js";

export interface InputPath {
  /** Converts the content of a clean stream, sorted by time. The text keeps its length, but not always its letters. */
  transform: (content: BatchContent) => BatchContent;
  /** The defect that sets the typing aside. Null if the path only adds events, so that the typing can be scored. */
  defect: Defect | null;
}

export const INPUT_PATHS = {
  doubledDowns: { transform: addDoubledDowns, defect: null },
  forwardedDowns: { transform: forwardDowns, defect: null },
  injectedKeys: { transform: (content) => injectKeys(content, false), defect: null },
  swallowedKeys: { transform: (content) => injectKeys(content, true), defect: null },
  pinyin: { transform: composePinyin, defect: "INPUT_METHOD" },
  koreanWithoutDowns: { transform: composeKorean, defect: "INPUT_METHOD" },
  androidTouch: { transform: hideKeys, defect: "TOUCH_KEYBOARD" },
  shortHolds: { transform: (content) => replaceHolds(content, (index) => 1 + (index % 4)), defect: "TOUCH_KEYBOARD" },
  constantHolds: { transform: (content) => replaceHolds(content, () => 50), defect: "MACHINE_KEYS" },
  coarseClock: { transform: quantizeTimes, defect: "COARSE_CLOCK" },
} satisfies Record<string, InputPath>;

export type InputPathName = keyof typeof INPUT_PATHS;

const PROCESS_KEY = { key: "Process", keyCode: 229, repeat: false };
const DOUBLED_DOWN_DELAY_MS = 2;
/** The time between two events that an input method injects. */
const INJECTION_INTERVAL_MS = 0.5;
/** These follow a vowel in about a sixth of English letters, which is how often Telex keys rewrite Vietnamese ones. */
const TRIGGER_PATTERN = /^Key[AEIOU] Key[DFJNRSWX]$/;
const FIRST_HAN_CODE_POINT = 0x4e00;
const FIRST_HANGUL_CODE_POINT = 0xac00;
const COARSE_CLOCK_STEP_MS = 100;

/** fcitx5#748: each letter has two `Process` keydowns. */
function addDoubledDowns(content: BatchContent): BatchContent {
  return replaceLetterDowns(content, (down) => [
    { ...down, ...PROCESS_KEY },
    { ...down, ...PROCESS_KEY, time: down.time + DOUBLED_DOWN_DELAY_MS },
  ]);
}

/** vue#10277: the input method sees a key, and then forwards it as an ordinary keydown. */
function forwardDowns(content: BatchContent): BatchContent {
  return replaceLetterDowns(content, (down) => [
    { ...down, ...PROCESS_KEY },
    { ...down, time: down.time + DOUBLED_DOWN_DELAY_MS },
  ]);
}

/**
 * vscode-markdown#41: Unikey rewrites letters by injecting Backspaces and letters. Here it rewrites them unchanged:
 * the trigger key's own letter, or, if it swallows the trigger's keydown, the previous letter followed by that one.
 */
function injectKeys(content: BatchContent, isTriggerSwallowed: boolean): BatchContent {
  const editsByTime = new Map(content.edits.filter(isLetterEdit).map((edit) => [edit.time, edit]));
  const replacedEdits = new Map<Edit, Edit[]>();
  let previous: KeyEvent | undefined;
  const events = content.events.flatMap((event) => {
    if (event.type === "UP") return [event];
    const vowel = previous;
    previous = event;
    if (!vowel || !TRIGGER_PATTERN.test(`${resolvePhysicalKey(vowel)} ${resolvePhysicalKey(event)}`)) return [event];

    const edit = editsByTime.get(event.time);
    if (content.edits.length > 0 && (!edit || editsByTime.get(vowel.time)?.position !== edit.position - 1))
      return [event];
    const letters = (isTriggerSwallowed ? [vowel, event] : [event]).map(getLetter);
    const keys = ["Backspace", ...letters];
    const getPressTime = (index: number): number => event.time + (2 * index + 1) * INJECTION_INTERVAL_MS;
    if (edit) {
      const position = edit.position + 1 - letters.length;
      replacedEdits.set(edit, [
        ...(isTriggerSwallowed ? [] : [edit]),
        { time: getPressTime(0), inputType: "deleteContentBackward", position, removed: 1, text: "" },
        ...letters.map((text, index) => ({ ...edit, time: getPressTime(index + 1), position: position + index, text })),
      ]);
    }
    const injected = keys.flatMap((key, index) => createInjectedEvents(key, getPressTime(index)));
    return isTriggerSwallowed ? injected : [event, ...injected];
  });
  const edits = content.edits.flatMap((edit) => replacedEdits.get(edit) ?? [edit]);
  return { ...content, events: sortByTime(events), edits };
}

/** Windows reports an injected character with `keyCode` 231 (VK_PACKET) and no `code`. */
function createInjectedEvents(key: string, time: number): KeyEvent[] {
  const identity = key === "Backspace" ? { code: key, key, keyCode: 8 } : { code: "", key, keyCode: 231 };
  return [
    { type: "DOWN", time, ...identity, repeat: false },
    { type: "UP", time: time + INJECTION_INTERVAL_MS, ...identity, repeat: false },
  ];
}

/** Letters are `Process` keys with a real `code`. They stay provisional until the word's end converts them. */
function composePinyin(content: BatchContent): BatchContent {
  const edits: Edit[] = [];
  let word = "";
  content.edits.forEach((edit, index) => {
    if (!isLetterEdit(edit)) return void edits.push(edit);
    const composing = { ...edit, inputType: "insertCompositionText" };
    edits.push(composing);
    word += edit.text;
    const next = content.edits.at(index + 1);
    if (next && isLetterEdit(next) && next.position === edit.position + 1) return;
    const position = edit.position + 1 - word.length;
    const text = convertLetters(word, FIRST_HAN_CODE_POINT);
    edits.push({ ...composing, time: next?.time ?? edit.time, position, removed: word.length, text });
    word = "";
  });
  return { ...replaceLetterDowns(content, (down) => [{ ...down, ...PROCESS_KEY }]), edits };
}

/** monkeytype#5470: letters have a keyup and a composing edit, but no keydown. */
function composeKorean(content: BatchContent): BatchContent {
  const edits = content.edits.map((edit) =>
    isLetterEdit(edit)
      ? { ...edit, inputType: "insertCompositionText", text: convertLetters(edit.text, FIRST_HANGUL_CODE_POINT) }
      : edit,
  );
  return { ...replaceLetterDowns(content, () => []), edits };
}

/** browser-compat-data#12950: every key but Backspace and Enter is `Unidentified`, and is released at once. */
function hideKeys(content: BatchContent): BatchContent {
  const events = replaceHolds(content, (index) => 2 + (index % 5)).events.flatMap((event) => {
    const code = resolvePhysicalKey(event);
    if (code.startsWith("Shift")) return [];
    if (code === "Backspace" || code === "Enter") return [event];
    return [{ type: event.type, time: event.time, code: "", key: "Unidentified", keyCode: 229, repeat: false }];
  });
  const edits = content.edits.map((edit) =>
    isLetterEdit(edit) ? { ...edit, inputType: "insertCompositionText" } : edit,
  );
  return { ...content, events, edits };
}

/** iOS's on-screen keyboard, and remote desktops, send a keyup of their own after each keydown. */
function replaceHolds(content: BatchContent, getHoldMs: (index: number) => number): BatchContent {
  const events = content.events
    .filter(({ type }) => type === "DOWN")
    .flatMap((down, index): KeyEvent[] => [down, { ...down, type: "UP", time: down.time + getHoldMs(index) }]);
  return { ...content, events: sortByTime(events) };
}

/** emscripten#9367: Firefox's clock when it is set to resist fingerprinting. */
function quantizeTimes({ events, edits, focusLosses }: BatchContent): BatchContent {
  const quantizeTime = (time: number): number => Math.floor(time / COARSE_CLOCK_STEP_MS) * COARSE_CLOCK_STEP_MS;
  return {
    events: events.map((event) => ({ ...event, time: quantizeTime(event.time) })),
    edits: edits.map((edit) => ({ ...edit, time: quantizeTime(edit.time) })),
    focusLosses: focusLosses.map(quantizeTime),
  };
}

function replaceLetterDowns(content: BatchContent, replaceDown: (down: KeyEvent) => KeyEvent[]): BatchContent {
  const events = content.events.flatMap((event) => {
    const code = resolvePhysicalKey(event);
    return event.type === "DOWN" && code.startsWith("Key") ? replaceDown({ ...event, code }) : [event];
  });
  return { ...content, events: sortByTime(events) };
}

function isLetterEdit({ inputType, text, removed }: Edit): boolean {
  return inputType === "insertText" && removed === 0 && /^[a-z]$/i.test(text);
}

function getLetter(down: KeyEvent): string {
  return down.key ?? findUsKey(resolvePhysicalKey(down))?.plain ?? "";
}

function convertLetters(letters: string, firstCodePoint: number): string {
  return letters.replace(/./g, (letter) => String.fromCharCode(firstCodePoint + letter.charCodeAt(0)));
}

function sortByTime(events: KeyEvent[]): KeyEvent[] {
  return events.sort((first, second) => first.time - second.time);
}
