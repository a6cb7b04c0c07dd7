import type { Command } from "commander";
import { pathOf } from "../datasets/open.js";
import { scoreFiles } from "../text/compare-files.js";
import { columns, print } from "./terminal.js";

async function score(
  gold: string,
  predicted: string,
  { json, strict }: { json?: boolean; strict?: boolean },
): Promise<void> {
  const result = await scoreFiles(await pathOf(gold), await pathOf(predicted), strict);
  if (json) return print(`${JSON.stringify(result)}\n`);
  const rows = [...Object.entries(result.types), ["all", result] as const].map(([type, s]) => [
    type,
    ...[s.precision, s.recall, s.f1].map((value) => value.toFixed(2)),
    s.correct,
    s.found,
    s.gold,
  ]);
  await print(columns([["", "precision", "recall", "F1", "correct", "found", "gold"], ...rows]));
}

export function addScore(program: Command): void {
  program
    .command("score")
    .description("score predicted entities by span, in percent, as conlleval counts")
    .argument("<gold>", "the corpus with the right tags")
    .argument("<predicted>", "the same tokens with predicted tags")
    .option("--strict", "count only entities that keep to their scheme, as seqeval's strict mode")
    .option("--json", "print JSON")
    .action(score);
}
