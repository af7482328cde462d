-- An existing session counts only its later edits.
ALTER TABLE "Session" ADD COLUMN "editCount" INTEGER NOT NULL DEFAULT 0;
