// What the page adds to the server's finding. Each sentence describes the typing and never accuses a person.
import { type Enum, graphql, type ResultOf } from "../api/graphql.js";
import type { Tone } from "../components/Badge.js";
import { formatPercent } from "./format.js";

export const FINDING_SUMMARY_FRAGMENT = graphql(`
  fragment FindingSummary on Verification {
    finding {
      kind
      label
      message
    }
    reasons {
      code
      message
    }
    coverage {
      verified
      unlike
      undecided
      uncheckable
      pasted
      declined
      unrecorded
    }
  }
`);

export type FindingSummary = ResultOf<typeof FINDING_SUMMARY_FRAGMENT>;

interface Guidance {
  tone: Tone;
  advice: string;
  /** The reason codes that the finding's message already states, which are therefore not listed again. */
  statedReasons?: Enum<"ReasonCode">[];
  /** Innocent causes of this finding. */
  explanations?: string[];
}

const NEUTRAL_ADVICE = "This counts neither for nor against the student.";

const MISMATCH_EXPLANATIONS = [
  "A different keyboard or computer, or an unusual place to sit.",
  "An injury, tiredness, or typing with one hand.",
  "Writing in another language, or copying from notes.",
  "A scribe or other agreed help, or a shared account.",
  "Somebody else typed the enrolled work that this was compared with.",
];

export const FINDING_GUIDANCE: Record<Enum<"FindingKind">, Guidance> = {
  MATCH: { tone: "good", advice: "Rhythm shows who pressed the keys, not whose ideas they were." },
  MISMATCH: {
    tone: "attention",
    advice: "This is a reason to talk with the student about the work. It is not proof of anything.",
    explanations: MISMATCH_EXPLANATIONS,
  },
  PARTIAL_MISMATCH: {
    tone: "attention",
    statedReasons: ["MIXED_PASSAGES"],
    advice: "Ask the student about that part. It is not proof of anything.",
    explanations: [
      "It was group work, or somebody took a turn at the keyboard as agreed.",
      ...MISMATCH_EXPLANATIONS.slice(0, 3),
    ],
  },
  UNUSUAL_TIMINGS: {
    tone: "attention",
    advice: "Ask the student what they wrote it with. It is not proof of anything.",
    explanations: [
      "A remote desktop, or a virtual machine, passed the keys on.",
      "They use an assistive tool or a text expander.",
      "A fault sent the same recording twice.",
    ],
  },
  NOT_TYPED: {
    tone: "external",
    statedReasons: ["TEXT_NOT_TYPED", "LARGE_PASTE"],
    advice: "Ask the student how they wrote it, and for any drafts. It is not proof of anything.",
    explanations: [
      "The student drafted it in another program and pasted it in.",
      "It holds long quotations or a list of references.",
      "They use dictation or another assistive tool.",
      "The recorder was blocked or hadn't loaded.",
    ],
  },
  DECLINED: {
    tone: "neutral",
    statedReasons: ["RECORDING_DECLINED"],
    advice: `That is their right. ${NEUTRAL_ADVICE}`,
  },
  NOT_RECORDED: { tone: "neutral", statedReasons: ["RECORDING_UNAVAILABLE"], advice: NEUTRAL_ADVICE },
  UNCHECKABLE: {
    tone: "neutral",
    statedReasons: ["MOSTLY_UNCHECKABLE"],
    advice: `${NEUTRAL_ADVICE} Phones, tablets, input methods and privacy settings are all ordinary causes.`,
  },
  EMPTY: { tone: "neutral", statedReasons: ["EMPTY_TEXT"], advice: NEUTRAL_ADVICE },
  MISTYPED_PHRASE: { tone: "neutral", statedReasons: ["MISTYPED_PHRASE"], advice: "Let the student type it again." },
  NOT_ENROLLED: {
    tone: "neutral",
    statedReasons: ["NOT_ENROLLED"],
    advice: "Enrol work that you saw the student type. Their other work is then compared with it.",
  },
  INCONCLUSIVE: { tone: "neutral", advice: NEUTRAL_ADVICE },
  INSUFFICIENT_DATA: { tone: "neutral", advice: NEUTRAL_ADVICE },
};

export function hasReason({ reasons }: Pick<FindingSummary, "reasons">, reason: Enum<"ReasonCode">): boolean {
  return reasons.some(({ code }) => code === reason);
}

/** Returns a label such as "26% pasted" if the server reports a large paste that the finding doesn't state. */
export function formatLargePaste(summary: FindingSummary): string | null {
  const { finding, coverage } = summary;
  const isStated = FINDING_GUIDANCE[finding.kind].statedReasons?.includes("LARGE_PASTE");
  return coverage && hasReason(summary, "LARGE_PASTE") && !isStated ? `${formatPercent(coverage.pasted)} pasted` : null;
}
