-- Typed words are in no index key, and typed text is in no planner statistics. Setting the type deletes existing ones.
ALTER TABLE "TrieNode"
    DROP CONSTRAINT "TrieNode_pkey",
    ADD COLUMN "id" BIGSERIAL NOT NULL,
    ADD CONSTRAINT "TrieNode_pkey" PRIMARY KEY ("sessionId", "id");

ALTER TABLE "TrieNode" ALTER path TYPE TEXT, ALTER path SET STATISTICS 0, ALTER timings TYPE BYTEA, ALTER timings SET STATISTICS 0;
ALTER TABLE "Batch" ALTER content TYPE BYTEA, ALTER content SET STATISTICS 0;
ALTER TABLE "FinalText" ALTER content TYPE BYTEA, ALTER content SET STATISTICS 0, ALTER template TYPE BYTEA, ALTER template SET STATISTICS 0;
ALTER TABLE "LtiSubmission" ALTER content TYPE BYTEA, ALTER content SET STATISTICS 0;

DROP INDEX "AuditEntry_institutionId_userId_idx";
CREATE INDEX "AuditEntry_userId_idx" ON "AuditEntry" USING HASH ("userId");

-- The salt is the institution's ID and creation time, which are the same in every backup of it.
CREATE FUNCTION pseudonymize_id(institution_id INTEGER, external_id TEXT) RETURNS TEXT LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    IF starts_with(external_id, 'pseudonym:') AND external_id ~ '^pseudonym:[0-9a-f]{32}$' THEN RETURN external_id; END IF;
    RETURN (
        SELECT 'pseudonym:' || left(encode(sha256(convert_to(
            id || ' ' || (extract(epoch FROM "createdAt") * 1000)::bigint || ' ' || external_id, 'UTF8')), 'hex'), 32)
        FROM "Institution" WHERE id = institution_id);
END $$;

-- The audit log allows one change: from an ID to its pseudonym.
CREATE FUNCTION check_audit_update() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    expected "AuditEntry" := OLD;
BEGIN
    IF NEW."userId" <> OLD."userId" THEN expected."userId" := pseudonymize_id(OLD."institutionId", OLD."userId"); END IF;
    IF NEW."sessionId" <> OLD."sessionId" THEN expected."sessionId" := pseudonymize_id(OLD."institutionId", OLD."sessionId"); END IF;
    IF NEW."actorId" <> OLD."actorId" THEN
        expected."actorId" := pseudonymize_id(OLD."institutionId", OLD."actorId");
        expected."actorName" := expected."actorId";
    END IF;
    IF NEW IS DISTINCT FROM expected THEN RAISE EXCEPTION 'The audit log is append-only'; END IF;
    RETURN NEW;
END $$;

DROP TRIGGER append_only ON "AuditEntry";
CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON "AuditEntry" FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER pseudonyms_only BEFORE UPDATE ON "AuditEntry" FOR EACH ROW EXECUTE FUNCTION check_audit_update();

-- The journal.
CREATE TYPE "JournalEntryKind" AS ENUM ('STARTED', 'USER_ERASED', 'SESSION_ERASED', 'COURSE_ERASED', 'USER_COURSEWORK_ERASED',
    'COURSE_COURSEWORK_ERASED', 'TEXT_DELETED', 'KEY_REVOKED', 'KEY_DELETED', 'CONSENT_WITHDRAWN');

CREATE TABLE "JournalEntry" (
    "kind" "JournalEntryKind" NOT NULL,
    "subject" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "institutionId" INTEGER NOT NULL,
    "courseId" TEXT,
    "isPending" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "JournalEntry_pkey" PRIMARY KEY ("kind", "subject", "at")
);

CREATE INDEX "JournalEntry_at_idx" ON "JournalEntry"("at");

-- Applying a pending entry repeats its change, which gets no second entry.
CREATE FUNCTION append_journal_entry(
    entry_kind "JournalEntryKind", institution_id INTEGER, external_id TEXT, entry_time TIMESTAMPTZ DEFAULT now(), course_id TEXT DEFAULT NULL
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    pseudonym TEXT := pseudonymize_id(institution_id, external_id);
BEGIN
    IF pseudonym IS NULL OR EXISTS (SELECT FROM "JournalEntry" WHERE kind = entry_kind AND subject = pseudonym AND "isPending") THEN
        RETURN;
    END IF;
    INSERT INTO "JournalEntry" (kind, subject, at, "institutionId", "courseId")
    VALUES (entry_kind, pseudonym, entry_time, institution_id, course_id) ON CONFLICT DO NOTHING;
END $$;

CREATE FUNCTION journal_row_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    CASE TG_ARGV[0]
        WHEN 'KEY_REVOKED' THEN PERFORM append_journal_entry('KEY_REVOKED', NEW."institutionId", NEW.id);
        WHEN 'KEY_DELETED' THEN PERFORM append_journal_entry('KEY_DELETED', OLD."institutionId", OLD.id);
        WHEN 'TEXT_DELETED' THEN PERFORM append_journal_entry('TEXT_DELETED', NEW."institutionId", NEW."externalId");
        WHEN 'CONSENT_WITHDRAWN' THEN PERFORM append_journal_entry('CONSENT_WITHDRAWN', NEW."institutionId", NEW."userId", NEW."decidedAt", NEW."courseId");
    END CASE;
    RETURN NULL;
END $$;

CREATE TRIGGER journal_revocation AFTER UPDATE OF "revokedAt" ON "ApiKey" FOR EACH ROW
    WHEN (OLD."revokedAt" IS NULL AND NEW."revokedAt" IS NOT NULL) EXECUTE FUNCTION journal_row_change('KEY_REVOKED');
CREATE TRIGGER journal_deletion AFTER DELETE ON "ApiKey" FOR EACH ROW
    WHEN (OLD."expiresAt" IS NULL OR OLD."expiresAt" > now()) EXECUTE FUNCTION journal_row_change('KEY_DELETED');
CREATE TRIGGER journal_text_deletion AFTER UPDATE OF "textDeletedAt" ON "Session" FOR EACH ROW
    WHEN (OLD."textDeletedAt" IS NULL AND NEW."textDeletedAt" IS NOT NULL) EXECUTE FUNCTION journal_row_change('TEXT_DELETED');
CREATE TRIGGER journal_withdrawal AFTER INSERT ON "Consent" FOR EACH ROW
    WHEN (NOT NEW.given) EXECUTE FUNCTION journal_row_change('CONSENT_WITHDRAWN');

-- The entries of earlier changes. A backup gets the same ones for the changes that it has.
INSERT INTO "JournalEntry" (kind, subject, at, "institutionId")
SELECT kind::"JournalEntryKind", pseudonymize_id("institutionId", id), at, "institutionId" FROM (
    SELECT CASE
        WHEN action = 'WITHDREW' THEN 'CONSENT_WITHDRAWN'
        WHEN "sessionId" IS NOT NULL THEN 'SESSION_ERASED'
        WHEN detail = 'coursework' AND "userId" IS NOT NULL THEN 'USER_COURSEWORK_ERASED'
        WHEN detail = 'coursework' THEN 'COURSE_COURSEWORK_ERASED'
        WHEN "userId" IS NOT NULL THEN 'USER_ERASED'
        ELSE 'COURSE_ERASED'
    END AS kind, "institutionId", coalesce("sessionId", "userId", "courseId") AS id, at
    FROM "AuditEntry" WHERE action IN ('ERASED', 'WITHDREW')
    UNION ALL SELECT 'KEY_REVOKED', "institutionId", id, "revokedAt" FROM "ApiKey" WHERE "revokedAt" IS NOT NULL
    UNION ALL SELECT 'TEXT_DELETED', "institutionId", "externalId", "textDeletedAt" FROM "Session" WHERE "textDeletedAt" IS NOT NULL
) changes
ON CONFLICT DO NOTHING;

-- The users who were erased earlier, and have neither been recorded nor consented since.
CREATE TABLE erased_user AS
SELECT DISTINCT "institutionId" AS institution_id, "userId" AS external_id FROM "AuditEntry" e
WHERE action = 'ERASED' AND "userId" IS NOT NULL AND "sessionId" IS NULL AND detail IS NULL
    AND NOT EXISTS (SELECT FROM "User" WHERE "institutionId" = e."institutionId" AND "externalId" = e."userId")
    AND NOT EXISTS (SELECT FROM "Consent" WHERE "institutionId" = e."institutionId" AND "userId" = e."userId" AND given);

UPDATE "AuditEntry" SET "userId" = pseudonymize_id(institution_id, "userId"), "sessionId" = pseudonymize_id(institution_id, "sessionId")
FROM erased_user WHERE "institutionId" = institution_id AND "userId" = external_id;

UPDATE "AuditEntry" SET "actorId" = pseudonymize_id(institution_id, "actorId"), "actorName" = pseudonymize_id(institution_id, "actorId")
FROM erased_user WHERE "institutionId" = institution_id AND "actorId" = external_id AND external_id LIKE '%|%';

UPDATE "Consent" SET "userId" = pseudonymize_id(institution_id, "userId")
FROM erased_user WHERE "institutionId" = institution_id AND "userId" = external_id;

DROP TABLE erased_user;

CREATE TABLE "ScrubRequest" (
    "id" SERIAL NOT NULL,

    CONSTRAINT "ScrubRequest_pkey" PRIMARY KEY ("id")
);

INSERT INTO "ScrubRequest" SELECT FROM "JournalEntry" LIMIT 1;
