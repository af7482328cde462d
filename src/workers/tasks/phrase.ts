import { isPhraseReplay } from "../../engine/attack-detection/replay.js";
import { repair } from "../../engine/keystrokes/repair.js";
import type { BatchContent, QualityReport } from "../../engine/keystrokes/types.js";
import {
  RECOMMENDED_SAMPLE_COUNT,
  MAX_PHRASE_COHORT_SIZE,
  MAX_SAMPLE_COUNT,
  MIN_SAMPLE_COUNT,
} from "../../engine/phrase/parameters.js";
import type { PhraseReason } from "../../engine/phrase/reasons.js";
import { type PhraseSample, toPhraseSample } from "../../engine/phrase/sample.js";
import { identifyPhrase, verifyPhrase } from "../../engine/phrase/verify.js";
import { LIMITS } from "../../common/limits.js";
import { checkLimit } from "../../common/validation.js";
import { checkUndamaged } from "../../store/repositories/batches.js";
import { findPhraseSample, loadEnrolledSamples } from "../../store/repositories/phrases.js";
import type { SessionRecord } from "../../store/records.js";
import { applyIntegrityRules } from "../../engine/decision/apply-rules.js";
import type { SessionClaim, VerificationOutput } from "./types.js";
import type { BestCandidate, Ranking } from "./identification.js";
import { isGuestClaim } from "../guest-claims.js";
import type { TaskContext } from "../task-context.js";

/** Reasons that more enrollment would remove. An attempt with any other reason isn't enrolled automatically. */
const ENROLLABLE_REASONS: PhraseReason[] = ["NOT_ENROLLED", "TOO_LITTLE_ENROLLMENT", "WEAK_EVIDENCE"];

export interface PhraseAttempt {
  sample: PhraseSample;
  quality: QualityReport;
  keystrokeCount: number;
}

/** The keys of a secret phrase are never stored, so its sample is the one that was computed at ingest. */
export async function loadPhraseAttempt(context: TaskContext, session: SessionRecord): Promise<PhraseAttempt> {
  const { streams, typing } = await context.loadRecording(session);
  checkUndamaged(streams);
  const { keystrokes, quality } = typing;
  const storedSample = session.storagePolicy === "SECRET" ? await findPhraseSample(context.db, session.id) : null;
  if (storedSample) return { ...storedSample, keystrokeCount: keystrokes.length };
  const sample = toPhraseSample(keystrokes.slice(0, LIMITS.phraseKeystrokes));
  // Base64, because PostgreSQL's jsonb accepts neither NUL nor a lone surrogate.
  return {
    sample: { ...sample, text: Buffer.from(sample.text).toString("base64") },
    quality,
    keystrokeCount: keystrokes.length,
  };
}

/** The sample of an attempt at a secret phrase, which is one batch and is never stored. */
export async function sampleSecretAttempt(
  _context: TaskContext,
  content: BatchContent,
): Promise<Omit<PhraseAttempt, "keystrokeCount"> & { pressTimes: number[] }> {
  const { keystrokes, quality } = repair([{ batches: [{ number: 0, ...content }] }]);
  checkLimit("The attempt", keystrokes.length, LIMITS.phraseKeystrokes, "keystrokes");
  return { sample: toPhraseSample(keystrokes), quality, pressTimes: keystrokes.map(({ press }) => press) };
}

export async function verifyPhraseSession(
  context: TaskContext,
  { session, userId }: SessionClaim,
): Promise<VerificationOutput> {
  const { sample, quality, keystrokeCount } = await loadPhraseAttempt(context, session);
  const [claimedUser] = isGuestClaim({ session, userId })
    ? []
    : await loadEnrolledSamples(context.db, session, { userId }, MAX_SAMPLE_COUNT);
  const isShared = session.storagePolicy !== "SECRET";
  const enrolledUsers = isShared
    ? await loadEnrolledSamples(
        context.db,
        session,
        { limit: MAX_PHRASE_COHORT_SIZE + 1, inCourse: false },
        MAX_SAMPLE_COUNT,
      )
    : [];
  const cohort = enrolledUsers.filter((user) => user.userId !== userId).slice(0, MAX_PHRASE_COHORT_SIZE);

  const samples = claimedUser?.samples ?? [];
  const { reasons, ...decision } = verifyPhrase(
    sample,
    samples,
    cohort.map((user) => user.samples),
    quality,
  );
  const passages = [{ from: 0, to: keystrokeCount, ...decision }];
  const integritySignals = {
    isEnrollmentUnsupervised: claimedUser?.unsupervised,
    isReplayed: isPhraseReplay(sample, samples),
  };
  return {
    result: applyIntegrityRules({ ...decision, reasons, passages }, integritySignals),
    dependencies: {
      profileId: null,
      galleryProfileIds: [],
      isComparable: samples.length >= MIN_SAMPLE_COUNT,
      needsEnrollment: samples.length < RECOMMENDED_SAMPLE_COUNT,
      isEnrollable: !sample.corrected && reasons.every((reason) => ENROLLABLE_REASONS.includes(reason)),
    },
  };
}

/** A secret phrase is hashed with its user's salt, so that user is its only candidate. */
export async function rankPhraseCandidates(
  context: TaskContext,
  { session, first }: { session: SessionRecord; first: number },
): Promise<Ranking & { best: BestCandidate }> {
  const isSecret = session.storagePolicy === "SECRET";
  const selection = isSecret ? { userId: session.userId } : { limit: null, inCourse: true };
  const enrolledUsers =
    isSecret && session.isGuest ? [] : await loadEnrolledSamples(context.db, session, selection, MAX_SAMPLE_COUNT);
  const { sample, quality } = await loadPhraseAttempt(context, session);
  const { ranking, best } = identifyPhrase(
    sample,
    enrolledUsers.map(({ samples }) => samples),
    first,
    quality,
  );
  return {
    candidateCount: enrolledUsers.length,
    candidates: ranking.map(({ index, score }) => ({ userId: enrolledUsers[index].userId, score })),
    best,
  };
}
