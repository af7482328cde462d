import { type Actor, requireScope } from "../../common/actor.js";
import { LIMITS } from "../../common/limits.js";
import { checkCount, checkLabel, checkLimit } from "../../common/validation.js";
import type { PageArgs, SessionListArgs } from "../../schema/lists.js";

export function validatePageArgs<Args extends PageArgs & { filter?: object | null }>(args: Args): Args {
  checkCount("first", args.first, LIMITS.pageSize);
  checkLabel("after", args.after);
  // Text that is pasted from a table has tabs and line breaks.
  if (args.filter && "search" in args.filter && typeof args.filter.search === "string") {
    args.filter.search = args.filter.search.replace(/[\t\r\n]+/g, " ").trim();
  }
  for (const [name, value] of Object.entries(args.filter ?? {})) {
    if (typeof value === "string") checkLabel(`filter.${name}`, value);
  }
  return args;
}

/** Filtering or sorting by a value reveals it, so it requires the same scope as reading that value. */
export function validateSessionPageArgs(actor: Actor, args: SessionListArgs): SessionListArgs {
  const { verdicts, findings, needsALook, hasFlaggedEarlierVersion, reviewed } = args.filter ?? {};
  const resultCondition = verdicts ?? findings ?? needsALook ?? hasFlaggedEarlierVersion ?? null;
  const usesResults = resultCondition !== null || args.order === "ATTENTION_FIRST";
  if (usesResults) requireScope(actor, ["VERIFY", "IDENTIFY"], "Listing sessions by their results");
  if ((reviewed ?? null) !== null) requireScope(actor, ["REVIEW"], "Listing sessions by their reviews");
  checkLimit("filter.ids", args.filter?.ids?.length ?? 0, LIMITS.pageSize, "IDs");
  args.filter?.ids?.forEach((id, index) => checkLabel(`filter.ids[${index}]`, id));
  return validatePageArgs(args);
}
