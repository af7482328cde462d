// The CPU-intensive work. A task's input and output must be structured-cloneable, so that it can run on a worker thread.
import type { TaskContext } from "./task-context.js";
import { checkChallengeText, generateChallengeText } from "./tasks/challenge.js";
import { composeSessions, resolveVersionBatches, sliceCompositions } from "./tasks/composition.js";
import { compareTrees, computeTreeDetails, computeTreeDistances, extractSessionWords } from "./tasks/context-tree.js";
import { findDisagreeingSessions, loadEnrollmentStates, measureEnrollmentProgress } from "./tasks/enrollment.js";
import { compareSessionRhythm, explainSession } from "./tasks/explanation.js";
import { extractSessionFragments } from "./tasks/fragments.js";
import { attributeSessionPassages, rankProfiles } from "./tasks/identification.js";
import { loadPhraseAttempt, rankPhraseCandidates, sampleSecretAttempt } from "./tasks/phrase.js";
import { groupSessionsByTypist } from "./tasks/shared-typists.js";
import { browseUserTries } from "./tasks/trie.js";
import { advanceTrust } from "./tasks/trust.js";
import { projectTypings } from "./tasks/typing-projections.js";
import { loadExportableTyping } from "./tasks/user-export.js";
import { verifyEnrollableTyping, verifySession } from "./tasks/verify-session.js";

/** Each group has an interactive thread. That thread caches one kind of model, and a query's two methods run in parallel. */
export const TASK_GROUPS = {
  trees: {
    browseUserTries,
    compareTrees,
    composeSessions,
    computeTreeDetails,
    computeTreeDistances,
    extractSessionFragments,
    extractSessionWords,
    loadExportableTyping,
    measureEnrollmentProgress,
    projectTypings,
    resolveVersionBatches,
    sampleSecretAttempt,
    sliceCompositions,
  },
  likelihood: {
    advanceTrust,
    attributeSessionPassages,
    checkChallengeText,
    compareSessionRhythm,
    explainSession,
    findDisagreeingSessions,
    generateChallengeText,
    groupSessionsByTypist,
    loadEnrollmentStates,
    loadPhraseAttempt,
    rankPhraseCandidates,
    rankProfiles,
    verifyEnrollableTyping,
    verifySession,
  },
};

const TASKS = { ...TASK_GROUPS.trees, ...TASK_GROUPS.likelihood };

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

export function runTask<Name extends TaskName>(
  context: TaskContext,
  name: Name,
  input: TaskInput<Name>,
): TaskOutput<Name> {
  const task = TASKS[name] as (context: TaskContext, input: TaskInput<Name>) => TaskOutput<Name>;
  return task(context, input);
}
