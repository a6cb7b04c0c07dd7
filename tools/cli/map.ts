import { Option, program } from "@commander-js/extra-typings";
import { quote } from "../../lib/errors.js";
import { warn } from "../../lib/host.js";
import { mapSpheres } from "../../lib/mapping/map.js";
import { sphereScores } from "../../lib/spheres/sphere.js";
import { openPairs, openVectors } from "../io/datasets/open.js";
import { claimOutputs } from "../io/files/outputs.js";
import { openSpheres, requireOwnVectors, saveSpheres } from "../io/files/spheres.js";
import { limitOption, seedOption } from "./options.js";
import { note, progress } from "./terminal.js";

const METHODS = ["grow", "paper", "ratios", "least-squares", "ridge", "none"] as const;

program
  .command("map")
  .description("make spheres for another language's vectors")
  .requiredOption("--spheres <file>", "spheres from fit")
  .requiredOption("--source-vectors <file>", 'the vectors that they were fitted on, or "glove"')
  .requiredOption("--target-vectors <file>", "the other language's vectors")
  .option(
    "--pairs <file>",
    "lines of a name, its translation and its type; without it, unsupervised",
  )
  .requiredOption("--out <file>", "where to write the spheres, as JSON")
  .addOption(new Option("--method <name>", "how to map").choices(METHODS).default("grow"))
  .addOption(limitOption)
  .addOption(seedOption)
  .action(async (flags) => {
    await claimOutputs(
      [{ path: flags.out, kind: "spheres" }],
      [flags.spheres, flags.sourceVectors, flags.targetVectors, flags.pairs],
    );
    const set = await openSpheres(flags.spheres);
    const pairs = flags.pairs === undefined ? undefined : await openPairs(flags.pairs);
    const source = await openVectors(flags.sourceVectors, flags);
    requireOwnVectors(set, source, [flags.spheres, flags.sourceVectors]);
    const target = await openVectors(flags.targetVectors, flags);
    const mapped = await mapSpheres(set, source, target, { ...flags, pairs, onProgress: progress });
    await saveSpheres(flags.out, mapped);
    for (const sphere of mapped.spheres.filter((candidate) =>
      sphereScores(candidate, target).every((score) => score < 0),
    )) {
      warn(
        `no target word lies inside the sphere of ${quote(sphere.type)}; discover --top lists the nearest`,
      );
    }
    note(
      `Wrote ${flags.out}, with spheres for ${mapped.spheres.map(({ type }) => type).join(", ")}.`,
    );
  });
