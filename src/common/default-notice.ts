/** Shown if the institution has published no notice. */
export const DEFAULT_NOTICE = [
  "If you agree, this page records which keys you press in the writing box and when, each change to the text, when you leave the box, and your kind of browser. It records nothing that you type elsewhere.",
  "The rhythm of your typing is biometric data. Your institution compares it with your other work, and with other students', to check who typed this text. Your instructors can see the result and replay how the text was written. A result never changes your mark by itself.",
  "You can refuse, or stop at any time, and still write and hand in your work. Ask your institution for a copy of your data, or to have it erased.",
].join("\n\n");
