-- Each enum is replaced, since a restore inserts rows in this transaction, which can't use a value from ADD VALUE.
ALTER TYPE "AuditAction" RENAME TO old_enum;
CREATE TYPE "AuditAction" AS ENUM ('VIEWED_RESULT', 'VIEWED_TEXT', 'IDENTIFIED', 'DECIDED', 'ENROLLED', 'UNENROLLED',
    'CONSENTED', 'WITHDREW', 'EXPORTED', 'ERASED', 'CONFIGURED', 'SIGNED_IN', 'REPLIED');
ALTER TABLE "AuditEntry" ALTER action TYPE "AuditAction" USING action::text::"AuditAction";
DROP TYPE old_enum;

ALTER TYPE "Decision" RENAME TO old_enum;
CREATE TYPE "Decision" AS ENUM ('NO_CONCERN', 'FOLLOW_UP', 'REFERRED', 'WITHDRAWN');
ALTER TABLE "Review" ALTER decision TYPE "Decision" USING decision::text::"Decision";
DROP TYPE old_enum;

ALTER TYPE "KeyKind" RENAME TO old_enum;
CREATE TYPE "KeyKind" AS ENUM ('API_KEY', 'TOKEN', 'TICKET', 'ROLE');
ALTER TABLE "ApiKey" ALTER kind DROP DEFAULT, ALTER kind TYPE "KeyKind" USING kind::text::"KeyKind", ALTER kind SET DEFAULT 'API_KEY';
DROP TYPE old_enum;

ALTER TYPE "LtiPurpose" RENAME TO old_enum;
CREATE TYPE "LtiPurpose" AS ENUM ('WRITE', 'REVIEW', 'CREATE', 'READ');
ALTER TABLE "LtiVisit" ALTER purpose TYPE "LtiPurpose" USING purpose::text::"LtiPurpose";
DROP TYPE old_enum;

DROP FUNCTION append_journal_entry;
ALTER TYPE "JournalEntryKind" RENAME TO old_enum;
CREATE TYPE "JournalEntryKind" AS ENUM ('STARTED', 'USER_ERASED', 'SESSION_ERASED', 'COURSE_ERASED', 'USER_COURSEWORK_ERASED',
    'COURSE_COURSEWORK_ERASED', 'ASSIGNMENT_ERASED', 'TEXT_DELETED', 'KEY_REVOKED', 'KEY_DELETED', 'CONSENT_WITHDRAWN');
ALTER TABLE "JournalEntry" ALTER kind TYPE "JournalEntryKind" USING kind::text::"JournalEntryKind";
DROP TYPE old_enum;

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

-- Staff and groups.
CREATE TYPE "RoleKind" AS ENUM ('ADMIN', 'TEACHER', 'ANALYST');

CREATE TABLE "StaffMember" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "institutionId" INTEGER NOT NULL REFERENCES "Institution" ON DELETE CASCADE ON UPDATE CASCADE,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "subject" TEXT,
    "passwordHash" TEXT,
    "lastSignInAt" TIMESTAMPTZ(3)
);
CREATE UNIQUE INDEX "StaffMember_email_institutionId_key" ON "StaffMember"("email", "institutionId");
CREATE UNIQUE INDEX "StaffMember_institutionId_subject_key" ON "StaffMember"("institutionId", "subject");

CREATE TABLE "IdentityProvider" (
    "institutionId" INTEGER NOT NULL PRIMARY KEY REFERENCES "Institution" ON DELETE CASCADE ON UPDATE CASCADE,
    "name" TEXT NOT NULL,
    "issuer" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "clientSecret" TEXT NOT NULL
);

ALTER TABLE "ApiKey"
    ADD "onlyGroups" TEXT[] DEFAULT ARRAY[]::TEXT[],
    ADD "staffId" TEXT REFERENCES "StaffMember" ON DELETE CASCADE ON UPDATE CASCADE,
    ADD "roleKind" "RoleKind";
CREATE INDEX "ApiKey_staffId_idx" ON "ApiKey"("staffId");

ALTER TABLE "Membership" ADD "groups" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- Coursework.
CREATE TYPE "AssignmentKind" AS ENUM ('WRITING', 'ENROLLMENT');

ALTER TABLE "LtiPlatform" ADD "lastLaunchAt" TIMESTAMPTZ(3);

ALTER TABLE "LtiAssignment"
    ALTER "platformId" DROP NOT NULL,
    ADD "kind" "AssignmentKind" NOT NULL DEFAULT 'WRITING',
    ADD "dueAt" TIMESTAMPTZ(3),
    ADD "deletedAt" TIMESTAMPTZ(3);

ALTER TABLE "LtiSubmission"
    ALTER "createdAt" DROP DEFAULT,
    ADD "html" BYTEA,
    ADD "extendedDueAt" TIMESTAMPTZ(3),
    ADD "reopenedAt" TIMESTAMPTZ(3),
    ADD "reopenReason" TEXT NOT NULL DEFAULT '',
    ADD "isEarlierTypingMissing" BOOLEAN NOT NULL DEFAULT false,
    ADD "enrollableKeystrokeCount" INTEGER NOT NULL DEFAULT 0,
    ADD "latestDefect" TEXT;
ALTER TABLE "LtiSubmission" ALTER "html" SET STATISTICS 0;

ALTER TABLE "LtiVisit"
    ALTER "platformId" DROP NOT NULL,
    ALTER "courseId" DROP NOT NULL,
    ADD "institutionId" INTEGER,
    ADD "assignmentId" TEXT;
UPDATE "LtiVisit" SET "institutionId" = (SELECT "institutionId" FROM "LtiPlatform" WHERE id = "platformId");
ALTER TABLE "LtiVisit" ALTER "institutionId" SET NOT NULL;

-- Appeals.
ALTER TABLE "Review" ADD "message" TEXT NOT NULL DEFAULT '';

CREATE TABLE "Reply" (
    "sessionId" INTEGER NOT NULL REFERENCES "Session" ON DELETE CASCADE ON UPDATE CASCADE,
    "number" INTEGER NOT NULL,
    "reviewNumber" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "sentAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY ("sessionId", "number")
);
ALTER TABLE "Reply" ALTER "text" SET STATISTICS 0;

-- Search. Folding removes accents, and replaces typographic quotes and dashes, and letters that don't decompose.
CREATE FUNCTION fold_search_text(input TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT replace(translate(
        regexp_replace(regexp_replace(normalize(input, NFKD), '[\u0300-\u036f]', '', 'g'), '\s+', ' ', 'g'),
        '‘’ʼ“”‐–—øØłŁđĐı', '''''''""---oOlLdDi'), 'ß', 'ss')
$$;

CREATE FUNCTION set_folded_name() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN NEW."foldedName" := fold_search_text(NEW.name); RETURN NEW; END $$;
CREATE FUNCTION set_folded_title() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN NEW."foldedTitle" := fold_search_text(NEW.title); RETURN NEW; END $$;

ALTER TABLE "User" ADD "foldedName" TEXT;
ALTER TABLE "Course" ADD "foldedName" TEXT;
ALTER TABLE "Session" ADD "title" TEXT, ADD "foldedTitle" TEXT, ADD "hasDecision" BOOLEAN NOT NULL DEFAULT false;

CREATE TRIGGER fold_name BEFORE INSERT OR UPDATE OF name ON "User" FOR EACH ROW
    WHEN (NEW.name IS NOT NULL) EXECUTE FUNCTION set_folded_name();
CREATE TRIGGER fold_name BEFORE INSERT OR UPDATE OF name ON "Course" FOR EACH ROW
    WHEN (NEW.name IS NOT NULL) EXECUTE FUNCTION set_folded_name();
CREATE TRIGGER fold_title BEFORE INSERT OR UPDATE OF title ON "Session" FOR EACH ROW
    WHEN (NEW.title IS NOT NULL) EXECUTE FUNCTION set_folded_title();

UPDATE "User" SET name = name WHERE name IS NOT NULL;
UPDATE "Course" SET name = name WHERE name IS NOT NULL;
UPDATE "Session" s SET title = a.title FROM "LtiSubmission" w JOIN "LtiAssignment" a ON a.id = w."assignmentId"
WHERE s."institutionId" = a."institutionId" AND s."externalId" = w."externalId";
UPDATE "Session" SET "hasDecision" = true WHERE id IN (SELECT "sessionId" FROM "Review");
