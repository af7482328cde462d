// In-memory data that a real forum would store in its database.

export interface Person {
  id: string;
  name: string;
  isTeacher: boolean;
}

/** The part of a verification that the teacher sees. */
export interface Result {
  /** The number of the version that was verified, from 1. */
  version: number;
  finding: { label: string; message: string };
  accountedFor: number | null;
  reasons: { message: string }[];
  needsALook: boolean;
  hasFlaggedEarlierVersion: boolean;
}

export interface Post {
  /** Also the ID of its session in Keywitness. */
  id: string;
  author: Person;
  /** Sanitized HTML, or null while the post is a draft. */
  html: string | null;
  result?: Result;
  /** Set if Keywitness rejected the submission, in which case no result follows. */
  errorMessage?: string;
  isEnrolled?: boolean;
}

export const COURSE = { id: "example-forum", name: "Example forum" };

export const PEOPLE: Person[] = [
  { id: "forum-ada", name: "Ada", isTeacher: false },
  { id: "forum-ben", name: "Ben", isTeacher: false },
  { id: "forum-teacher", name: "The teacher", isTeacher: true },
];

export const posts = new Map<string, Post>();
