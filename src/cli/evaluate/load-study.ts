import { readFile } from "node:fs/promises";
import { shuffleLetters, reduceToFragments } from "../../engine/evaluation/samples.js";
import { type Study, createStudy, type UserGroup } from "../../engine/evaluation/study.js";
import type { LabeledTyping } from "../../engine/keystrokes/types.js";
import { ApiError } from "../../common/errors.js";
import { readCorpus } from "../../formats/corpus.js";
import { InputError } from "../../formats/input-error.js";
import { loadEnrolledCorpus } from "../../services/transfer/enrolled-corpus.js";
import { type FileOptions, toReadOptions } from "../input-files/options.js";
import { createReportListeners, type FileReport, NO_FILE_MESSAGE } from "../input-files/report.js";
import { runAsOperator } from "../operator.js";
import { runWithProgressBar } from "../output.js";

export interface SourceOptions extends FileOptions {
  institution: string;
  enrollFrom?: string;
  group?: UserGroup[];
  developedOn?: string;
  shuffleLetters?: boolean;
  /** False under `--no-text`. */
  text: boolean;
}

/** Loads the corpus from `paths` or, if there are none, from the institution's enrolled sessions. Fills `report`. */
export async function loadStudy(paths: readonly string[], options: SourceOptions, report: FileReport): Promise<Study> {
  if (options.enrollFrom && paths.length === 0) {
    throw new ApiError(
      "BAD_USER_INPUT",
      "--enroll-from requires the file argument: a test corpus with the same session names.",
    );
  }
  const prepareCorpus = options.shuffleLetters ? shuffleLetters : (corpus: LabeledTyping[]) => corpus;
  const corpus = prepareCorpus(
    await (paths.length === 0
      ? runAsOperator(options.institution, loadEnrolledCorpus)
      : readFiles(paths, options, report)),
  );
  const users = new Set(corpus.map(({ user }) => user));
  requireNonEmptyGroups(options.group ?? [], users);
  const enrollmentCorpus = options.enrollFrom
    ? prepareCorpus(await readFiles([options.enrollFrom], options, report))
    : undefined;
  return createStudy(corpus, {
    groups: options.group,
    developmentUsers: options.developedOn ? await readUserList(options.developedOn, users) : undefined,
    enrollmentCorpus: options.text ? enrollmentCorpus : (enrollmentCorpus ?? corpus).map(reduceToFragments),
  });
}

async function readFiles(paths: readonly string[], options: FileOptions, report: FileReport): Promise<LabeledTyping[]> {
  const corpus = await runWithProgressBar("Reading", (onProgress) =>
    readCorpus(paths, { ...toReadOptions(options), ...createReportListeners(report), onProgress }),
  );
  if (corpus.length > 0) return corpus;
  const reason = report.failures.length > 0 ? "No session could be read." : NO_FILE_MESSAGE;
  throw new ApiError("BAD_USER_INPUT", `${paths.join(", ")}: ${reason}`);
}

function requireNonEmptyGroups(groups: readonly UserGroup[], users: ReadonlySet<string>): void {
  const emptyGroup = groups.find((group) => ![...users].some((user) => group.includes(user)));
  if (emptyGroup) throw new ApiError("BAD_USER_INPUT", `No user is in the group ${JSON.stringify(emptyGroup.name)}.`);
}

/** Rejects an unknown name, because a misspelled development user would be reported as held out. */
async function readUserList(path: string, knownUsers: ReadonlySet<string>): Promise<Set<string>> {
  const names = (await readFile(path, "utf8")).split("\n").map((line) => line.trim());
  const unknownIndex = names.findIndex((name) => name !== "" && !knownUsers.has(name));
  if (unknownIndex >= 0) throw new InputError(path, unknownIndex + 1, "The corpus has no user of this name.");
  return new Set(names);
}
