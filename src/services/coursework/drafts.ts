import { z } from "zod";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkLimit, parseOrThrow } from "../../common/validation.js";
import { ltiIdSchema } from "../../protocols/lti/schemas.js";
import type { Database } from "../../store/database/handle.js";
import {
  type ContentUpdate,
  encodeSubmissionText,
  getSubmission,
  updateDraftContent,
} from "../../store/repositories/submissions.js";
import { parseRichText } from "./rich-text.js";

const draftSaveSchema = z
  .object({
    text: z.string().optional(),
    html: z.string().optional(),
    editor: ltiIdSchema,
    base: z.int32().min(0),
    revision: z.int32().min(1),
  })
  .refine(({ text, html }) => (html ?? text) !== undefined, { path: ["text"], error: "is missing" });

export function parseDraftSave(input: unknown): ContentUpdate {
  const { text = "", html, editor, base, revision } = parseOrThrow(draftSaveSchema, input, "The draft");
  checkLimit("The text", (html ?? text).length, LIMITS.textLength, "characters");
  const content = html === undefined ? { text, html: null } : parseRichText(html);
  return { ...content, editorId: editor, baseRevision: base, revision };
}

/**
 * Stores the text, and submits it if `update` has `submittedAt`. Returns false, without a change, for a retry or for a
 * save that arrives after a later one from the same page.
 *
 * A page may overwrite only a revision that it loaded or saved itself, so that a stale tab can't undo newer work.
 * Any other save is a CONFLICT.
 */
export async function storeDraft(db: Database, submissionId: number, update: ContentUpdate): Promise<boolean> {
  if (await updateDraftContent(db, submissionId, update)) return true;

  const { text, editorId, submittedAt } = update;
  const stored = await getSubmission(db, submissionId);
  if (stored.submittedAt) {
    if (Buffer.compare(stored.content, encodeSubmissionText(text)) === 0) return false;
    throw new ApiError("CONFLICT", "This work has been handed in, and can't be changed.");
  }
  if (stored.editorId === editorId && !submittedAt) return false;
  throw new ApiError("CONFLICT", "This draft was changed in another window.");
}
