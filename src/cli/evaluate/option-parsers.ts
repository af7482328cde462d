import { InvalidArgumentError } from "commander";
import { compareNames } from "../../engine/evaluation/corpus.js";
import type { UserGroup } from "../../engine/evaluation/study.js";

type Parser<Value> = (text: string) => Value;

const MAX_INTEGER = 2 ** 31 - 1;

export function createIntegerParser(min: number, max = MAX_INTEGER, alternative = ""): Parser<number> {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text.trim()) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected an integer from ${min} to ${max}${alternative}.`);
  };
}

export function createCountOrKeywordParser<Keyword extends string>(keyword: Keyword): Parser<number | Keyword> {
  return (text) => (text === keyword ? keyword : createIntegerParser(1, MAX_INTEGER, `, or "${keyword}"`)(text));
}

export function createChoiceParser<Item extends { name: string }>(items: readonly Item[]): Parser<Item> {
  return (text) => {
    const item = items.find(({ name }) => name === text);
    if (item) return item;
    throw new InvalidArgumentError(`Expected one of ${items.map(({ name }) => name).join(", ")}.`);
  };
}

/** Parses a comma-separated list, and removes duplicates. */
export function createListParser<Value>(parseItem: Parser<Value>): Parser<Value[]> {
  return (text) => [...new Set(text.split(",").map((item) => parseItem(item.trim())))];
}

export function parseRegularExpression(text: string): RegExp {
  try {
    return new RegExp(text);
  } catch {
    throw new InvalidArgumentError("Expected a regular expression, such as ^plain|touch.");
  }
}

export function appendGroup(text: string, groups: UserGroup[] = []): UserGroup[] {
  const match = /^([^=]+)=(.+?)\.\.(.+)$/.exec(text);
  if (!match) throw new InvalidArgumentError("Expected a name and a range of users, such as desktop=1..75.");
  const [, name, first, last] = match;
  if (compareNames(first, last) > 0)
    throw new InvalidArgumentError(`The first user (${first}) must not sort after the last user (${last}).`);
  return [...groups, { name, includes: (user) => compareNames(first, user) <= 0 && compareNames(user, last) <= 0 }];
}
