import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

// Imports run one way, down this list. Folders of one layer may use each other.
const layers = [
  ["cli", "recipes"],
  ["notebook"],
  ["experiments"],
  ["learning"],
  ["spheres", "mapping", "projection", "tagging", "review"],
  ["vectors", "text", "datasets"],
  ["numeric"],
  ["io"],
];

/**
 * tslab cannot see an earlier cell's variable through the shorthand `{ name }`.
 * @type {import("eslint").Rule.RuleModule}
 */
const acrossCells = {
  meta: { fixable: "code" },
  create: (context) => ({
    Property(node) {
      const { sourceCode } = context;
      if (!node.shorthand || node.parent.type !== "ObjectExpression") return;
      const use = sourceCode.getScope(node).references.find((r) => r.identifier === node.value);
      const declared = use?.resolved?.identifiers.at(0);
      if (
        !declared ||
        !/^\/\/ %%/m.test(sourceCode.text.slice(declared.range?.[0], node.range?.[0]))
      )
        return;
      const full = `${declared.name}: ${declared.name}`;
      context.report({
        node,
        message: `Write ${full} here.`,
        fix: (fixer) => fixer.replaceText(node, full),
      });
    },
  }),
};

export default defineConfig(
  { ignores: ["dist/", "site/", ".jupyter/"] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-expressions": ["error", { allowTaggedTemplates: true }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  ...layers.slice(1).map((folders, above) => ({
    files: folders.map((folder) => `lib/${folder}/**`),
    rules: /** @type {import("eslint").Linter.RulesRecord} */ ({
      "no-console": folders.includes("notebook") ? "off" : "error",
      "no-restricted-imports": [
        "error",
        { patterns: layers.slice(0, above + 1).flatMap((l) => l.map((f) => `../**/${f}/*`)) },
      ],
    }),
  })),
  {
    files: ["notebooks/**"],
    plugins: { tslab: { rules: { "across-cells": acrossCells } } },
    rules: {
      "tslab/across-cells": "error",
    },
  },
  {
    files: ["test/**"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": "off",
      "@typescript-eslint/no-floating-promises": [
        "error",
        { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: "test" }] },
      ],
    },
  },
  {
    // AssemblyScript's casts choose machine types, though TypeScript sees only `number`.
    files: ["lib/numeric/kernels/**"],
    extends: [ts.configs.disableTypeChecked],
  },
  {
    files: [".config/**"],
    rules: { "no-undef": "off", "@typescript-eslint/explicit-function-return-type": "off" },
  },
);
