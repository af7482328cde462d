-- A session's existing review becomes the first of its history.
ALTER TABLE "Review"
    DROP CONSTRAINT "Review_pkey",
    ADD COLUMN "number" INTEGER NOT NULL DEFAULT 1,
    ADD CONSTRAINT "Review_pkey" PRIMARY KEY ("sessionId", "number");

ALTER TABLE "Review" ALTER COLUMN "number" DROP DEFAULT;
