import { z } from "zod";
import { ALL_REASONS, type Finding, FINDINGS, type Reason, selectFinding } from "../../engine/decision/reasons.js";
import type { VerificationResult } from "../../engine/decision/types.js";
import { DEFECTS, VERDICTS } from "../../engine/types.js";

const scoredVerdictSchema = z.object({
  verdict: z.enum(VERDICTS),
  score: z.number().nullable(),
  errorRates: z.object({ falseMatch: z.number(), falseMismatch: z.number() }).nullable(),
});

const findingSchema = z.enum(Object.keys(FINDINGS) as Finding[]);

const coverageSchema = z.object({
  verified: z.number(),
  unlike: z.number(),
  undecided: z.number(),
  uncheckable: z.number(),
  pasted: z.number(),
  declined: z.number(),
  unrecorded: z.number(),
});

/**
 * The JSON in the column `Result.verification`, where `reviewPriority` has the key `concern`. A result of format 1 has
 * no `finding`, `coverage` or `setAside`.
 */
const storedResultSchema = scoredVerdictSchema.extend({
  reasons: z.array(z.enum(Object.keys(ALL_REASONS) as Reason[])),
  passages: z.array(scoredVerdictSchema.extend({ from: z.int(), to: z.int() })),
  finding: findingSchema.optional(),
  coverage: coverageSchema.nullable().default(null),
  setAside: z.array(z.object({ from: z.int(), to: z.int(), reason: z.enum(DEFECTS) })).default([]),
  accountedFor: z.number().nullable(),
  concern: z.int(),
  engineVersion: z.string(),
});

export type StoredVerificationResult = z.infer<typeof storedResultSchema>;

export function encodeVerificationResult({ reviewPriority, ...rest }: VerificationResult): StoredVerificationResult {
  return { ...rest, concern: reviewPriority };
}

/** Throws if `json` is not a stored result. */
export function parseVerificationResult(json: unknown): VerificationResult {
  const { concern, ...rest } = storedResultSchema.parse(json);
  return { ...rest, finding: rest.finding ?? selectFinding(rest), reviewPriority: concern };
}

/** Reads a `finding` column. Throws if `value` is not a finding. */
export function parseFinding(value: string): Finding {
  return findingSchema.parse(value);
}
