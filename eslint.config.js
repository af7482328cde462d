import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";
import vocabulary from "./scripts/lint/vocabulary.js";

export default defineConfig(
  { ignores: ["dist", "**/generated"] },
  js.configs.recommended,
  ts.configs.strict,
  {
    languageOptions: { globals: globals.node },
    plugins: { vocabulary },
    rules: {
      "vocabulary/function-verb": "error",
      "vocabulary/standard-terms": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "VariableDeclarator > Identifier.id[name=/^(MOST|LONGEST|SHORTEST|ENOUGH)_/]",
          message: "Begin the name of a limit with MAX_, MIN_ or RECOMMENDED_, and end it with its unit.",
        },
        {
          selector: ":matches(FunctionDeclaration, VariableDeclarator) > Identifier.id[name=/[a-z]Of$/]",
          message: "Name a function with a verb and a noun, such as findProfile, not profileOf.",
        },
        {
          selector: "VariableDeclarator > Identifier.id[name=/^(it|test)$/]",
          message: "This name hides one of Jest's globals.",
        },
      ],
      // A GraphQL type whose fields all have resolvers is an empty class with a decorator.
      "@typescript-eslint/no-extraneous-class": ["error", { allowWithDecorator: true }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["**/*.ts", "**/*.tsx"],
    ignores: ["test/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
);
