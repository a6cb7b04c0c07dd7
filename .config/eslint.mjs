import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const NODE_GLOBALS =
  "process Buffer require module __dirname __filename setImmediate SharedArrayBuffer";
const DOM_GLOBALS = "window document navigator location localStorage fetch";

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
  { ignores: ["dist/", "site/", ".jupyter/", ".pool/"] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "VariableDeclarator[id.type='ArrayPattern'] > ArrayExpression:not(:has(> SpreadElement))",
          message: "Write one declaration a line.",
        },
        {
          selector: "ObjectExpression > SpreadElement > ObjectExpression",
          message: "Write these properties in the object itself.",
        },
      ],
      "@typescript-eslint/no-unused-expressions": ["error", { allowTaggedTemplates: true }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["lib/**", "tools/{io,models,learn}/**"],
    rules: { "no-console": "error" },
  },
  {
    files: ["lib/**"],
    rules: { "no-restricted-globals": ["error", ...`${NODE_GLOBALS} ${DOM_GLOBALS}`.split(" ")] },
  },
  {
    files: ["tools/**/{browser,worker}/**"],
    rules: { "no-restricted-globals": ["error", ...NODE_GLOBALS.split(" ")] },
  },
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
