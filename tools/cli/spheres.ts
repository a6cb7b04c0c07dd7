import { Option, program } from "@commander-js/extra-typings";
import { count, InputError } from "../../lib/errors.js";
import { warn } from "../../lib/host.js";
import { optionLimits } from "../../lib/limits.js";
import { range } from "../../lib/numeric/arrays.js";
import { discover } from "../../lib/spheres/discover.js";
import {
  dictionaryExamples,
  type Examples,
  splitCount,
  splitExamples,
} from "../../lib/spheres/examples.js";
import { fitSphere, SPHERE_METHODS } from "../../lib/spheres/fit.js";
import { judge, pool } from "../../lib/spheres/judge.js";
import { sphereScores } from "../../lib/spheres/sphere.js";
import { anchorOf } from "../../lib/spheres/sphere-set.js";
import { openNames, openVectors } from "../io/datasets/open.js";
import { claimOutputs } from "../io/files/outputs.js";
import { openSpheres, requireOwnVectors, saveSpheres } from "../io/files/spheres.js";
import { limitOption, seedOption, whole } from "./options.js";
import { columns, note, print, progress } from "./terminal.js";

const fitCommand = program
  .command("fit")
  .description("fit a sphere for each type of a name list, and print held-out scores")
  .requiredOption("--vectors <file>", 'word vectors, or "glove"')
  .requiredOption("--names <file>", 'lines of a name and its type, or "wordnet"')
  .requiredOption("--out <file>", "where to write the spheres, as JSON")
  .addOption(new Option("--method <name>", "how to fit").choices(SPHERE_METHODS).default("hybrid"))
  .option("--rank <n>", "directions that the metric may stretch (default: 16)", whole(0))
  .option(
    "--splits <n>",
    "9:1 splits behind the scores (default: 10, or 1 above 100,000 words)",
    whole(0, optionLimits.splits),
  )
  .option("--json", "print the scores as JSON")
  .addOption(limitOption)
  .addOption(seedOption);
type FitFlags = ReturnType<typeof fitCommand.opts>;

/** Names the files that an error about their contents came from. */
function about<T>(files: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${files}: ${error.message}`) : error;
  }
}

function heldOut(
  examples: Examples,
  flags: FitFlags,
): { names: number; splits: number } & ReturnType<typeof pool> {
  const { type, vectors, names } = examples;
  const splits = flags.splits ?? (vectors.words.length > 100_000 ? 1 : splitCount(examples));
  const judgements = range(splits).map((split) => {
    progress(`${type}: split ${split + 1} of ${splits}`);
    const { train, test } = splitExamples(examples, { split, seed: flags.seed });
    return judge(sphereScores(fitSphere(train, flags), vectors), test);
  });
  return { names: names.length, splits, ...pool(judgements) };
}

fitCommand.action(async (flags) => {
  await claimOutputs([{ path: flags.out, kind: "spheres" }], [flags.vectors, flags.names]);
  const names = await openNames(flags.names);
  const vectors = await openVectors(flags.vectors, flags);
  const all = about(`${flags.names} with ${flags.vectors}`, () =>
    dictionaryExamples(vectors, names),
  );
  const scores =
    flags.splits === 0
      ? []
      : all.map((examples) => [examples.type, heldOut(examples, flags)] as const);
  const spheres = all.map((examples) => fitSphere(examples, flags));
  await saveSpheres(flags.out, { method: flags.method, anchor: anchorOf(vectors), spheres });
  note(`Wrote ${flags.out}, fitted on all the names among ${count(vectors.words.length)} words.`);
  if (flags.json) return print(`${JSON.stringify({ types: Object.fromEntries(scores) })}\n`);
  const rows = scores.map(([type, s]) => [
    type,
    s.names,
    s.splits,
    ...[s.precision, s.recall, s.f1].map((value) => value.toFixed(3)),
  ]);
  if (rows.length > 0)
    await print(columns([["held out", "names", "splits", "precision", "recall", "F1"], ...rows]));
});

program
  .command("discover")
  .description("list the words inside each sphere as word, type and score, best first")
  .requiredOption("--vectors <file>", 'word vectors, or "glove"')
  .requiredOption("--spheres <file>", "spheres from fit")
  .option("--top <k>", "each type's best k words, inside the sphere or not", whole(1))
  .option("--without <names>", 'leave out the words of this name list, or of "wordnet"')
  .addOption(limitOption)
  .action(async (flags) => {
    const spheres = await openSpheres(flags.spheres);
    const without = flags.without === undefined ? undefined : await openNames(flags.without);
    const vectors = await openVectors(flags.vectors, flags);
    requireOwnVectors(spheres, vectors, [flags.spheres, flags.vectors]);
    const found = discover(vectors, spheres, { top: flags.top, without });
    if (found.length === 0) warn("no word lies inside a sphere; --top lists the nearest");
    await print(
      found.map(({ word, type, score }) => `${word}\t${type}\t${score.toFixed(6)}\n`).join(""),
    );
  });
