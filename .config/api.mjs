// Writes docs/api.md from the built declarations. With --check it fails if that page is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { format } from "prettier";
import ts from "typescript";

const root = join(import.meta.dirname, "..");
const entries = {
  namesphere: "index",
  "namesphere/notebook": "notebook/index",
  "namesphere/tfjs": "tfjs",
};
const paths = Object.values(entries).map((entry) => join(root, "dist", "lib", `${entry}.d.ts`));
const program = ts.createProgram(paths, { types: [], module: ts.ModuleKind.Node16 });
const checker = program.getTypeChecker();

/**
 * Adds a declaration, and those of ours that it mentions, under the folders that they lie in.
 * @param {ts.Symbol | undefined} symbol
 * @param {Map<ts.Node, string>} found
 */
function gather(symbol, found) {
  const own =
    symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  for (const declaration of own?.declarations ?? []) {
    const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
    const [folder] = relative(join(root, "dist", "lib"), node.getSourceFile().fileName).split(sep);
    if (folder === ".." || found.has(node) || !ts.isSourceFile(node.parent)) continue;
    found.set(node, folder);
    /** @param {ts.Node} inner */
    const visit = (inner) => {
      if (ts.isIdentifier(inner)) gather(checker.getSymbolAtLocation(inner), found);
      inner.forEachChild(visit);
    };
    visit(node);
  }
}

const lines = [
  "# API reference",
  "`npm run api` makes this page from the source. Only what is marked `export` can be imported. The\nother declarations are types that those use.",
];
/** @type {Map<ts.Node, string>} */
const found = new Map();
for (const [i, name] of Object.keys(entries).entries()) {
  const module = checker.getSymbolAtLocation(
    /** @type {ts.Node} */ (program.getSourceFile(paths[i])),
  );
  const [exported, before] = [module ? checker.getExportsOfModule(module) : [], found.size];
  for (const symbol of exported) gather(symbol, found);
  const names = new Set(exported.map((symbol) => symbol.name));
  const nodes = [...found].slice(before);
  lines.push(`## \`${name}\``);
  for (const folder of new Set(nodes.map(([, own]) => own))) {
    const texts = nodes.flatMap(([node, own]) => {
      const comment = ts.getJSDocCommentsAndTags(node).map((doc) => `${doc.getText()}\n`);
      const text = node
        .getText()
        .replace(/^(export )?(declare )?/, "")
        .replace(/^\s*private .*\n/gm, "");
      const mark = names.has(text.split(/\W+/)[1]) ? "export " : "";
      return own === folder ? `${comment.join("")}${mark}${text}` : [];
    });
    if (i === 0) lines.push(`### ${folder}`);
    lines.push(`\`\`\`ts\n${texts.join("\n\n")}\n\`\`\``);
  }
}

const page = join(root, "docs", "api.md");
const text = await format(lines.join("\n\n"), { parser: "markdown", printWidth: 100 });
if (!process.argv.includes("--check")) writeFileSync(page, text);
else if (readFileSync(page, "utf8") !== text)
  throw new Error('docs/api.md is out of date; run "npm run api"');
