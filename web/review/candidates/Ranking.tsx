import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Enum } from "../api/graphql.js";
import { type CsvRow, ExportButton } from "../components/ExportButton.js";
import { StudentLink } from "../components/links.js";
import { Select } from "../components/Select.js";
import { type Column, Table } from "../components/Table.js";
import { formatDecimal, formatNumber, getDisplayName } from "../messages/format.js";
import { type Candidate, type Distances, GLOBAL_DISTANCE_FIELDS } from "./authorship.js";
import { WordTable } from "./WordTable.js";

const FEATURE_LABELS: Record<Enum<"Feature">, string> = {
  PR: "Press to release (PR)",
  RP: "Release to press (RP)",
  PP: "Press to press (PP)",
  RR: "Release to release (RR)",
};

const GD_COLUMNS: Column<{ gd: Distances | null }>[] = GLOBAL_DISTANCE_FIELDS.map(([title, field]) => ({
  title,
  renderCell: ({ gd }) => formatDecimal(gd?.[field]),
  class: "number",
}));

function toCsvRow(
  { rank, user, score, votes, wordsFound, enoughWords, gd }: Candidate,
  method: Enum<"Method">,
): CsvRow {
  const distances = Object.fromEntries(GLOBAL_DISTANCE_FIELDS.map(([title, field]) => [title, gd?.[field]]));
  return {
    Rank: rank,
    "Student ID": user.id,
    Student: user.name,
    ...(method === "LIKELIHOOD" && { Score: score }),
    Votes: votes,
    ...distances,
    "Words found": wordsFound,
    "Enough words": enoughWords,
  };
}

interface Props {
  sessionId: string;
  userId: string;
  method: Enum<"Method">;
  candidates: Candidate[];
  /** Shown below the table. */
  children: ComponentChildren;
}

export function Ranking({ sessionId, userId, method, candidates, children }: Props): VNode {
  const [rank, setRank] = useState("1");
  const selectedCandidate = candidates[Number(rank) - 1];
  const namesByRank = Object.fromEntries(candidates.map(({ rank, user }) => [rank, getDisplayName(user)]));
  return (
    <>
      <Table<Candidate>
        label="Candidates"
        class="dense"
        rows={candidates}
        columns={[
          {
            title: "Student",
            renderCell: ({ rank, user }) => (
              <>
                {rank}. <StudentLink user={user} /> {user.id === userId && <span class="muted">(this student)</span>}
              </>
            ),
          },
          method === "LIKELIHOOD" && {
            title: "Score",
            renderCell: ({ score }) => formatDecimal(score),
            class: "number",
          },
          { title: "Votes", renderCell: ({ votes }) => votes, class: "number" },
          ...GD_COLUMNS,
          {
            title: "Words",
            renderCell: ({ wordsFound, enoughWords }) =>
              `${formatNumber(wordsFound)}${enoughWords ? "" : " (too few)"}`,
            class: "number",
          },
        ]}
      />
      {children}
      <p class="muted small">
        {method === "LIKELIHOOD" ? "A higher score is more alike." : "The order is by votes."} The four gd values are
        distances over the words that both typed (mean, median, and each weighted), so lower is more alike. The lowest
        in each column earns a vote.
      </p>
      <div class="toolbar">
        <Select label="Look closer at" value={rank} options={namesByRank} onChange={setRank} />
        <ExportButton name="candidates" loadRows={() => candidates.map((candidate) => toCsvRow(candidate, method))} />
      </div>
      {selectedCandidate.features.length === 0 ? (
        <p class="muted">There are no words to compare, so there are no gd values.</p>
      ) : (
        <>
          <Table<Candidate["features"][number]>
            label="Distances by feature"
            class="dense"
            rows={selectedCandidate.features}
            columns={[{ title: "Feature", renderCell: ({ feature }) => FEATURE_LABELS[feature] }, ...GD_COLUMNS]}
          />
          <WordTable key={rank} sessionId={sessionId} method={method} candidate={selectedCandidate} />
        </>
      )}
    </>
  );
}
