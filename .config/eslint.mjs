import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

/**
 * What each folder of `lib` may import, beside itself. See docs/architecture.md.
 * @type {Record<string, string[]>}
 */
const layers = {
  core: [],
  node: ["core"],
  research: ["core", "node"],
  notebook: ["core", "node", "research", "web"],
  // Only their portable modules: bundling fails on one that needs Node.
  web: ["core", "research", "notebook"],
};
/** The packages that `core` may import. Each runs in a page as it is. */
const PORTABLE = ["ml-matrix", "opencc-js", "saxes", "unidecode", "zod"];

/** @param {string} folder */
function importRules(folder) {
  const others = [...Object.keys(layers), "cli"].filter(
    (other) => other !== folder && !layers[folder].includes(other),
  );
  const upward = { regex: `^(\\.\\./)+(${others.join("|")})/`, message: `Not from lib/${folder}.` };
  const unportable = {
    regex: `^(?!\\.|(${PORTABLE.join("|")})(/|$))`,
    message: "This must run in a page; ask the host for it.",
    allowTypeImports: true,
  };
  const ofNode = { regex: "^node:", message: "This must run in a page." };
  return { patterns: [upward, ...({ core: [unportable], web: [ofNode] }[folder] ?? [])] };
}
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
  ...Object.keys(layers).map((folder) => ({
    files: [`lib/${folder}/**`],
    rules: /** @type {import("eslint").Linter.RulesRecord} */ ({
      "no-console": ["core", "node"].includes(folder) ? "error" : "off",
      "@typescript-eslint/no-restricted-imports": ["error", importRules(folder)],
    }),
  })),
  {
    files: ["lib/core/**"],
    rules: { "no-restricted-globals": ["error", ...`${NODE_GLOBALS} ${DOM_GLOBALS}`.split(" ")] },
  },
  {
    files: ["lib/web/**"],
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
    files: ["lib/core/numeric/kernels/**"],
    extends: [ts.configs.disableTypeChecked],
  },
  {
    files: [".config/**"],
    rules: { "no-undef": "off", "@typescript-eslint/explicit-function-return-type": "off" },
  },
);
