-- Findings. The backfill is `selectFinding`, restricted to the reasons that existed before this migration.
ALTER TABLE "Result"
    ADD COLUMN "finding" TEXT,
    ADD COLUMN "versionNumber" INTEGER NOT NULL DEFAULT 1,
    ADD COLUMN "wasRecordingUnavailable" BOOLEAN NOT NULL DEFAULT false;

UPDATE "Result" SET finding = CASE
    WHEN verdict IN ('MATCH', 'MISMATCH') THEN verdict::text
    WHEN verification -> 'passages' @> '[{"verdict": "MISMATCH"}]' THEN 'PARTIAL_MISMATCH'
    WHEN verification -> 'reasons' ?| ARRAY['SCRIPTED', 'REPLAYED'] THEN 'UNUSUAL_TIMINGS'
    WHEN verification -> 'reasons' ? 'TEXT_NOT_TYPED' THEN 'NOT_TYPED'
    WHEN verification -> 'reasons' ? 'RECORDING_DECLINED' THEN 'DECLINED'
    WHEN verification -> 'reasons' ? 'MISTYPED_PHRASE' THEN 'MISTYPED_PHRASE'
    WHEN verification -> 'reasons' ?| ARRAY['TOUCH_KEYBOARD', 'COARSE_CLOCK'] AND verdict = 'INSUFFICIENT_DATA' THEN 'UNCHECKABLE'
    WHEN verification -> 'reasons' ? 'NOT_ENROLLED' THEN 'NOT_ENROLLED'
    ELSE verdict::text
END;

ALTER TABLE "Result" ALTER COLUMN "finding" SET NOT NULL;

ALTER TABLE "Review"
    ADD COLUMN "finding" TEXT,
    ADD COLUMN "versionNumber" INTEGER NOT NULL DEFAULT 1;

-- A review kept only the verdict and the review priority. If the result still has both, its finding is the one that the
-- reviewer saw. Otherwise priority 4 identifies a mismatched passage, and the verdict is all that is known of the rest.
UPDATE "Review" v SET finding = coalesce(
    (SELECT r.finding FROM "Result" r WHERE r."sessionId" = v."sessionId" AND r.verdict = v.verdict AND r.concern = v.concern),
    CASE WHEN v.concern = 4 THEN 'PARTIAL_MISMATCH' ELSE v.verdict::text END
);

ALTER TABLE "Review" ALTER COLUMN "finding" SET NOT NULL;

-- The history of consent.
ALTER TABLE "Consent"
    DROP CONSTRAINT "Consent_pkey",
    ADD COLUMN "id" SERIAL NOT NULL,
    ADD CONSTRAINT "Consent_pkey" PRIMARY KEY ("id");

CREATE INDEX "Consent_institutionId_userId_decidedAt_idx" ON "Consent"("institutionId", "userId", "decidedAt");

-- The existing row is a user's last decision, and the audit log has the earlier ones. A decision that the erasure of
-- its user removed is not restored: that is every one before the erasure, except a withdrawal that was then in force.
INSERT INTO "Consent" ("institutionId", "userId", given, "noticeVersion", "decidedAt")
SELECT d."institutionId", d."userId", d.given, coalesce(substring(d.detail FROM '\d+')::int, 0),
    least(d.at, c."decidedAt" - interval '1 millisecond')
FROM (
    SELECT *, action = 'CONSENTED' AS given, lead(id) OVER (PARTITION BY "institutionId", "userId" ORDER BY id) AS "nextId"
    FROM "AuditEntry" WHERE action IN ('CONSENTED', 'WITHDREW')
) d
JOIN "Consent" c ON c."institutionId" = d."institutionId" AND c."userId" = d."userId"
WHERE d."nextId" IS NOT NULL AND NOT EXISTS (
    SELECT FROM "AuditEntry" e
    WHERE e."institutionId" = d."institutionId" AND e."userId" = d."userId" AND e.action = 'ERASED'
        AND e."sessionId" IS NULL AND e.detail IS NULL AND e.id > CASE WHEN d.given THEN d.id ELSE d."nextId" END
)
ORDER BY d.id;

ALTER TABLE "LtiSubmission" ADD COLUMN "createdAt" TIMESTAMPTZ(3);
ALTER TABLE "LtiSubmission" ALTER COLUMN "createdAt" SET DEFAULT CURRENT_TIMESTAMP;

ALTER TABLE "Session"
    ADD COLUMN "lastBatchAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    ADD COLUMN "writtenSince" TIMESTAMPTZ(3),
    ADD COLUMN "requiresConsent" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "versionNumber" INTEGER NOT NULL DEFAULT 1,
    ADD COLUMN "wasRecordingUnavailable" BOOLEAN NOT NULL DEFAULT false;

UPDATE "Session" s SET
    "lastBatchAt" = coalesce(
        (SELECT max(b."receivedAt") FROM "Stream" t JOIN "Batch" b ON b."streamId" = t.id WHERE t."sessionId" = s.id),
        s."createdAt"
    ),
    "requiresConsent" = EXISTS (SELECT FROM "LtiSubmission" w WHERE w."externalId" = s."externalId");

UPDATE "Session" s SET "writtenSince" = least(b."previousAt", s."createdAt")
FROM (
    SELECT s.id, b.arrival, lag(b."receivedAt") OVER (PARTITION BY s."userId" ORDER BY b."receivedAt", s.id, b.arrival) AS "previousAt"
    FROM "Session" s JOIN "Stream" t ON t."sessionId" = s.id JOIN "Batch" b ON b."streamId" = t.id
    WHERE s."phraseId" IS NULL
) b
WHERE b.id = s.id AND b.arrival = 0 AND b."previousAt" IS NOT NULL;

-- Versions.
ALTER TABLE "FinalText"
    DROP CONSTRAINT "FinalText_pkey",
    ADD COLUMN "versionNumber" INTEGER NOT NULL DEFAULT 1,
    ADD COLUMN "template" BYTEA,
    ADD CONSTRAINT "FinalText_pkey" PRIMARY KEY ("sessionId", "versionNumber");

CREATE TABLE "EarlierVersion" (
    "sessionId" INTEGER NOT NULL,
    "versionNumber" INTEGER NOT NULL,
    "closedAt" TIMESTAMPTZ(3) NOT NULL,
    "batchCount" INTEGER NOT NULL,
    "batchesAtClose" INTEGER NOT NULL,
    "finalTextGiven" BOOLEAN NOT NULL,
    "wasRecordingUnavailable" BOOLEAN NOT NULL,
    "verification" JSONB,
    "reviewPriority" INTEGER,
    "engineVersion" TEXT,
    "profileId" INTEGER,
    "cohort" INTEGER[],

    CONSTRAINT "EarlierVersion_pkey" PRIMARY KEY ("sessionId", "versionNumber")
);

CREATE INDEX "EarlierVersion_cohort_idx" ON "EarlierVersion" USING GIN ("cohort");

ALTER TABLE "EarlierVersion" ADD CONSTRAINT "EarlierVersion_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;
