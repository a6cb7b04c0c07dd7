import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { program } from "@commander-js/extra-typings";
import { counted, InputError, quote } from "../../lib/errors.js";
import { collectionFolder } from "../book/files/collection.js";
import { resultPaths } from "../book/files/results.js";
import { type AnyExperiment, verifySweep } from "../sweeps/verify.js";
import { whole } from "./options.js";
import { note, print } from "./terminal.js";

/** Every stored sweep of the notebooks in a folder. Their own results hide the package's. */
function storedSweeps(folder: string): string[] {
  const names = resultPaths("any", folder)
    .map(dirname)
    .filter(existsSync)
    .flatMap((results) => readdirSync(results))
    .filter((file) => file.endsWith(".json") && !file.endsWith("-verdicts.json"));
  return [...new Set(names)]
    .sort()
    .flatMap((file) => resultPaths(basename(file, ".json"), folder).find(existsSync) ?? []);
}

program
  .command("verify")
  .description("rerun a cheap sample of each stored sweep, and compare it with what was stored")
  .argument("[sweep...]", "the start of a sweep's name, such as sphere, or its file (default: all)")
  .option("--seconds <n>", "leave out kinds of trial that take longer than about this", whole(0), 5)
  .option(
    "--store",
    "record what agrees beside each sweep, for its chapter to cite; pass over sweeps that this version made or verified",
  )
  .action(async (names, options) => {
    const builtIn = Object.values(
      await import("../../notebooks/experiments/index.js"),
    ) as AnyExperiment[];
    const folder = resolve(collectionFolder());
    const all = storedSweeps(folder);
    const chosen = names.flatMap((name) => {
      if (name.endsWith(".json")) return resolve(name);
      const matches = all.filter((path) => basename(path).startsWith(name));
      if (matches.length === 0)
        throw new InputError(`no stored sweep's name starts with ${quote(name)}`);
      return matches;
    });
    // As in a cell, the paths in a trial's settings start from the notebooks' folder.
    process.chdir(folder);
    const counts = { agrees: 0, differs: 0, skipped: 0, current: 0 };
    for (const path of names.length > 0 ? chosen : all) {
      for await (const { kind, outcome, detail } of verifySweep(path, builtIn, options)) {
        counts[outcome]++;
        const line = [basename(path, ".json"), kind, outcome, ...(detail ? [detail] : [])];
        await print(`${line.join("\t")}\n`);
      }
    }
    note(
      `${counts.agrees} trials agree, ${counts.differs} differ, and ${counts.skipped} were skipped.`,
    );
    if (counts.current > 0) note(`${counted(counts.current, "sweep")} needed no new record.`);
    if (counts.differs > 0)
      throw new InputError(
        'some stored results are stale; if the change was meant, run their notebooks with "--full --store"',
      );
    if (counts.agrees + counts.current === 0)
      throw new InputError("no trial could be run, so nothing is verified");
  });
