-- A result with no comparison key is outdated, so every existing one is recomputed.
ALTER TABLE "Result" DROP COLUMN "cohort", ADD COLUMN "comparisonKey" TEXT;
ALTER TABLE "EarlierVersion" DROP COLUMN "cohort", ADD COLUMN "comparisonKey" TEXT;

DROP INDEX "Session_userId_idx";
CREATE INDEX "Session_userId_id_idx" ON "Session"("userId", "id");

CREATE TYPE "SessionTask" AS ENUM ('ANALYSIS', 'TRUST');

CREATE TABLE "SessionFailure" (
    "sessionId" INTEGER NOT NULL,
    "task" "SessionTask" NOT NULL,
    "isDamaged" BOOLEAN NOT NULL,
    "message" TEXT NOT NULL,
    "attemptCount" INTEGER NOT NULL,
    "failedAt" TIMESTAMPTZ(3) NOT NULL,
    "retryAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SessionFailure_pkey" PRIMARY KEY ("sessionId", "task")
);

ALTER TABLE "SessionFailure" ADD CONSTRAINT "SessionFailure_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;
