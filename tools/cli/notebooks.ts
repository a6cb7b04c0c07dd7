// The heavy parts are imported when their command runs, so that other commands start at once.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Option, program } from "@commander-js/extra-typings";
import { InputError } from "../../lib/errors.js";
import { warn } from "../../lib/host.js";
import { chooseNotebooks, collectionFolder } from "../book/files/collection.js";
import { copyNotebooks } from "../book/files/copy.js";
import { syncAll } from "../book/files/sync.js";
import { openLab, writeKernelSpec } from "../book/run/lab.js";
import { threadsOption } from "./options.js";
import { note, print, progress } from "./terminal.js";

async function notebooksNamed(names: string[]): Promise<string[]> {
  const { basePaths, leftOut } = await chooseNotebooks(names);
  if (leftOut.length > 0) note(`Left out, as scratch or not TypeScript: ${leftOut.join(", ")}.`);
  return basePaths;
}

async function sync(
  names: string[],
  { check, from }: { check?: boolean; from?: "ts" | "ipynb" } = {},
): Promise<void> {
  if (from && names.length === 0)
    throw new InputError("--from replaces the other form's cells, so name the notebooks");
  const notebooks = await notebooksNamed(names);
  const { behind, faults } = await syncAll(notebooks, { check, from: from && `.${from}` });
  if (behind.length > 0) {
    if (check) faults.push(`out of date: ${behind.join(", ")}; run "npm run sync"`);
    else note(`Updated ${behind.join(", ")}.`);
  }
  if (faults.length > 0) throw new InputError(faults.join("\nerror: "));
}

program
  .command("run")
  .description("execute notebooks and write them as a site")
  .argument("[notebook...]", "a number, part of a name, file or folder (default: all)")
  .option("--out <dir>", "the site's folder", "site")
  .option("--full", "run the papers' full protocols; finished trials are kept, so it resumes")
  .option("--shard <i/n>", "run only this share of the sweeps' trials, and write no site")
  .option("--trials <dir>", "where finished trials are kept (default: in the cache)")
  .option("--store", "store the outputs in the notebooks, or with --full the results")
  .option("--public", "leave out data that may not be redistributed, and outputs that quote it")
  .addOption(threadsOption)
  .action(async (names, options) => {
    const { runNotebooks } = await import("../book/run/run.js");
    const running = new Map<string, string>();
    await runNotebooks(await notebooksNamed(names), options, {
      readable: () => print(`${pathToFileURL(join(options.out, "index.html")).href}\n`),
      progress: (name, text) =>
        progress([...running.set(name, text)].map((entry) => entry.join(": ")).join(" | ")),
      done(name, { run: record }, seconds) {
        running.delete(name);
        const sample = record?.missing.length ? ", with sample data" : "";
        note(`✓ ${name}: ${seconds.toFixed(0)} s on ${record?.backend ?? ""}${sample}`);
      },
      failed(name) {
        running.delete(name);
        note(`✗ ${name} failed`);
      },
    });
    if (options.shard)
      note(
        "This shard is done. Gather the shards' trials in one folder, and run again without --shard.",
      );
  });

program
  .command("init")
  .description("make an editable copy of the notebooks; files that are there already are kept")
  .argument("<dir>", "the folder for the copy")
  .action(async (folder) => {
    const copied = await copyNotebooks(folder);
    note(
      `Copied ${copied} notebooks to ${folder}. In that folder, "npm start" runs them, and "npm run lab" edits them.`,
    );
  });

program
  .command("export")
  .description("write an executed notebook as one self-contained HTML file")
  .argument("<ipynb>", "an executed notebook, such as site/00-tour.ipynb")
  .requiredOption("--out <file>", "the HTML file")
  .option(
    "--live",
    "embed its data, so that the page can run its cells; this runs the notebook, unless run has",
  )
  .option("--public", "leave out data that may not be redistributed, and outputs that quote it")
  .addOption(
    new Option("--embed-own", "with --live, also embed what it read from your own files").conflicts(
      "public",
    ),
  )
  .action(async (path, options) => {
    const { exportPage } = await import("../book/live/export.js");
    await exportPage(path, options, note);
  });

program
  .command("sync")
  .description("bring each notebook's .ipynb and .ts forms up to date with each other")
  .argument("[notebook...]", "as for run (default: all)")
  .option("--check", "change nothing, and fail if a form is out of date")
  .addOption(
    new Option("--from <form>", "take the cells of this form, as when both were edited").choices([
      "ts",
      "ipynb",
    ]),
  )
  .action(sync);

program
  .command("lab")
  .description("open the notebooks in JupyterLab with the tslab kernel")
  .argument("[args...]", "more arguments for jupyter lab")
  .option(
    "--register <dir>",
    "only write the kernel spec under this Jupyter data folder, as for VS Code",
  )
  .allowUnknownOption()
  .action(async (args, { register }) => {
    if (register !== undefined) return print(`${await writeKernelSpec(resolve(register))}\n`);
    // JupyterLab is where a pair gets mended, so one that cannot be synced does not keep it shut.
    await sync([]).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      warn(error.message);
    });
    process.exitCode = await openLab(collectionFolder(), args);
    await sync([]);
  });
