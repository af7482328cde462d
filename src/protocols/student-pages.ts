// The JSON that the server and a student's pages in web/writing exchange. Both import this file, so it imports nothing.
// None of it is a score or a timing, either of which would tell an attacker what to change.
// A page that stays open during an upgrade keeps using these property names and values.

export interface Appeal {
  /** The finding as a sentence. Null unless a reviewer has released it. */
  finding: string | null;
  /** Oldest first. `author` is null for the student's own. */
  messages: { author: string | null; sentAt: string; text: string }[];
}

export interface StudentWork {
  kind: "WRITING" | "ENROLLMENT";
  title: string;
  instructions: string;
  studentName: string;
  text: string;
  /** Null if the work was saved as plain text. */
  html: string | null;
  revision: number;
  /** Includes any extension. */
  dueAt: string | null;
  isExtended: boolean;
  isLate: boolean;
  submittedAt: string | null;
  /** Null unless it is a draft that was reopened. */
  reopening: { at: string; reason: string } | null;
  /** Null unless the work is marked and handed in. */
  mark: { value: number; maximum: number; comment: string } | null;
  /** Null unless the work is handed in. */
  appeal: Appeal | null;
  /** Null unless its typing is enrolled. */
  enrollment: { supervised: boolean } | null;
  notice: { version: number | null; text: string };
  consent: "GIVEN" | "REFUSED" | "UNASKED";
  recording: { sessionId: string; userId: string };
}

/** One save of a draft. */
export interface DraftSave {
  /** Ignored if there is `html`. */
  text?: string;
  html?: string;
  /** A random ID of the page that sends it. */
  editor: string;
  /** The revision that the page loaded. */
  base: number;
  /** Starts at `base` and increases with each change. */
  revision: number;
}

export interface StudentProgress {
  /** From 0 to 1. */
  fraction: number;
  /** Why the latest typing doesn't count, and what to do. Null if it counts. */
  problem: string | null;
  /** True once the teacher has ended the activity, or the student has handed it in. */
  isSubmitted: boolean;
}

/** One piece of work: its recording, its submission, or both. */
export interface StudentWorkRecord {
  id: string;
  title: string | null;
  courseName: string | null;
  startedAt: string | null;
  submittedAt: string | null;
  /** Null for a draft, and if no text is stored. */
  text: string | null;
  /** KEYSTROKES are the key events with their times. FRAGMENTS are what no-text mode leaves of them. */
  typing: "KEYSTROKES" | "FRAGMENTS" | "NONE";
  enrollment: { supervised: boolean; voucherName: string; vouchedAt: string } | null;
  mark: StudentWork["mark"];
  appeal: Appeal;
}

/** What is stored about a student. */
export interface StudentData {
  userId: string;
  name: string | null;
  /** False if the link that opened it is limited to one course. */
  includesAllCourses: boolean;
  courses: { name: string; groups: string[] }[];
  retentionDays: number | null;
  enrolledRetentionDays: number | null;
  notice: string;
  /** Oldest first. */
  consentHistory: { given: boolean; decidedAt: string }[];
  work: StudentWorkRecord[];
  accesses: { action: "VIEWED_RESULT" | "VIEWED_TEXT" | "EXPORTED"; count: number; lastAt: string }[];
}
