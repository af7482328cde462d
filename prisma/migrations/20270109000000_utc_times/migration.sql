-- Release 0.1.0 sent UTC times without an offset, which PostgreSQL took to be in the connection's time zone. This stores
-- each of those times as the instant that 0.1.0 returned for it. Times that SQL generated were stored correctly.
-- "User"."createdAt" has both kinds, and "Institution"."createdAt" must stay equal to its copies in backups.
DO $$
DECLARE
    target RECORD;
BEGIN
    ALTER TABLE "AuditEntry" DISABLE TRIGGER append_only;
    FOR target IN SELECT * FROM (VALUES
        ('ApiKey', 'createdAt', 'true'), ('ApiKey', 'expiresAt', 'true'), ('ApiKey', 'revokedAt', 'true'),
        ('AuditEntry', 'at', '"sessionId" IS NULL OR "userId" IS NULL OR detail IS NOT NULL'),
        ('Challenge', 'expiresAt', 'true'), ('Consent', 'decidedAt', 'true'), ('Course', 'createdAt', 'true'),
        ('LtiInvitation', 'expiresAt', 'true'), ('LtiLogin', 'expiresAt', 'true'), ('LtiPlatform', 'createdAt', 'true'),
        ('LtiSubmission', 'submittedAt', 'true'), ('LtiVisit', 'expiresAt', 'true'), ('Notice', 'publishedAt', 'true'),
        ('Result', 'analyzedAt', 'true'), ('Review', 'reviewedAt', 'true'), ('Session', 'textDeletedAt', 'true'),
        ('Webhook', 'createdAt', 'true')
    ) AS targets(table_name, column_name, condition) LOOP
        EXECUTE format(
            'UPDATE %1$I SET %2$I = %2$I::timestamp AT TIME ZONE ''UTC'' WHERE extract(timezone FROM %2$I) <> 0 AND (%3$s)',
            target.table_name, target.column_name, target.condition);
    END LOOP;
    ALTER TABLE "AuditEntry" ENABLE TRIGGER append_only;
END $$;
