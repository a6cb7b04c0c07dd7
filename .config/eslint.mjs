import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

// Imports run one way, down this list. Folders of one layer may use each other.
const layers = [
  ["cli"],
  ["notebook"],
  ["experiments"],
  ["spheres", "mapping", "projection", "tagging"],
  ["vectors", "text", "datasets"],
  ["numeric"],
  ["io"],
];

export default defineConfig(
  { ignores: ["dist/", "site/", ".jupyter/"] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  ...layers.slice(1).map((folders, above) => ({
    files: folders.map((folder) => `lib/${folder}/**`),
    rules: /** @type {import("eslint").Linter.RulesRecord} */ ({
      "no-console": "error",
      "no-restricted-imports": [
        "error",
        { patterns: layers.slice(0, above + 1).flatMap((l) => l.map((f) => `../**/${f}/*`)) },
      ],
    }),
  })),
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
