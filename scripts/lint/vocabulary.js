// ESLint rules for the part of the vocabulary rule (docs/developing.md) that a program can check.
import { readFileSync } from "node:fs";

const VERBS = new Set(readFileSync(new URL("verbs.txt", import.meta.url), "utf8").split(/\s+/));

/** Exports of `keywitness/engine` and `keywitness/recorder` that don't begin with a verb. */
const PUBLISHED_NAMES = new Set(["looksScripted", "simulatedProse", "simulatedTypist"]);

/** Each word that no declared name may contain, with the term to use. */
const REPLACEMENTS = {
  analyse: "analyze",
  centre: "center",
  colour: "color",
  enrol: "enroll",
  enrolment: "enrollment",
  eventually: "waitUntil",
  fewest: "min",
  folder: "directory",
  least: "min",
  lookalike: "nearest impostor",
  normalise: "normalize",
  patience: "timeout",
  place: "index",
  places: "indices",
  refusal: "error",
  rival: "cohort",
  rivals: "cohort",
  stranger: "impostor",
  strangers: "impostors",
  summarise: "summarize",
  wanted: "expected",
};

function splitWords(name) {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

function isFunction(node) {
  return node?.type === "ArrowFunctionExpression" || node?.type === "FunctionExpression";
}

const functionVerb = {
  meta: {
    messages: {
      noVerb: "Function `{{name}}` must begin with a verb. If `{{word}}` is one, add it to scripts/lint/verbs.txt.",
    },
  },
  create(context) {
    const checkName = (identifier) => {
      const name = identifier?.name;
      // Components and decorators are capitalized, and event handlers begin with `on`.
      if (!name || /^[A-Z]|^on[A-Z]/.test(name) || PUBLISHED_NAMES.has(name)) return;
      const [word] = splitWords(name);
      if (!VERBS.has(word)) context.report({ node: identifier, messageId: "noVerb", data: { name, word } });
    };
    // A decorated method is a GraphQL field, and an overriding one has its base class's name.
    const hasOwnName = (member) => !member.computed && !member.override && !member.decorators?.length;
    return {
      FunctionDeclaration: (node) => checkName(node.id),
      VariableDeclarator: (node) => isFunction(node.init) && checkName(node.id),
      MethodDefinition: (node) => node.kind === "method" && hasOwnName(node) && checkName(node.key),
      PropertyDefinition: (node) => isFunction(node.value) && hasOwnName(node) && checkName(node.key),
    };
  },
};

const standardTerms = {
  meta: { messages: { word: "`{{name}}` contains `{{word}}`; the standard term is `{{replacement}}`." } },
  create: (context) => ({
    "Program:exit"() {
      // Variables only: the names of properties are often published or stored.
      for (const { variables } of context.sourceCode.scopeManager.scopes) {
        for (const { name, defs } of variables) {
          if (defs.length === 0 || defs[0].type === "ImportBinding") continue;
          const word = splitWords(name).find((candidate) => Object.hasOwn(REPLACEMENTS, candidate));
          if (!word) continue;
          const data = { name, word, replacement: REPLACEMENTS[word] };
          context.report({ node: defs[0].name, messageId: "word", data });
        }
      }
    },
  }),
};

export default { rules: { "function-verb": functionVerb, "standard-terms": standardTerms } };
