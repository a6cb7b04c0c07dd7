import { basename, resolve } from "node:path";
import { InputError } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { requireOutputFolder } from "../../io/files/write.js";
import { cores } from "../../io/threads/cores.js";
import { parseShard } from "../../sweeps/sweep.js";
import { type Pair, readPair, slimmed, writePair } from "../files/sync.js";
import { type Cell, claimsOf, type Notebook } from "../notebook.js";
import { requireSiteFolder, Site } from "../site/site.js";
import { executeNotebook, type Execution } from "./execute.js";

export interface RunOptions {
  out: string;
  full?: boolean;
  /** Write the outputs back into the notebooks, or with `full` the results into `data/results`. */
  store?: boolean;
  /** Run only this share of each sweep, and write no pages. */
  shard?: string;
  trials?: string;
  /** Leave out of the site what may not be redistributed. */
  public?: boolean;
  /** The most threads that the running notebooks and their sweeps use between them. */
  threads?: number;
}

interface Reporter {
  /** The site can be read, though its pages may still be those of stored outputs. */
  readable: () => Promise<void>;
  progress: (name: string, text: string) => void;
  done: (name: string, notebook: Notebook, seconds: number) => void;
  failed: (name: string) => void;
}

/** The kernels' environment. They run in the notebooks' folder, so paths are made absolute. */
export function environment(
  { full, store, shard, trials }: Partial<RunOptions>,
  threads?: number,
): NodeJS.ProcessEnv {
  const whole = (path?: string): string | undefined => path && resolve(path);
  return {
    ...process.env,
    NAMESPHERE_FULL: full ? "1" : "",
    NAMESPHERE_STORE: store ? "1" : "",
    NAMESPHERE_SHARD: shard ?? "",
    ...(threads && { NAMESPHERE_THREADS: String(threads) }),
    NAMESPHERE_DATA: whole(process.env.NAMESPHERE_DATA),
    NAMESPHERE_CACHE: whole(process.env.NAMESPHERE_CACHE),
    NAMESPHERE_TRIALS: whole(trials ?? process.env.NAMESPHERE_TRIALS),
  };
}

const hasTag = ({ notebook }: Pair, tag: string): boolean =>
  notebook.cells.some(({ tags }) => tags.includes(tag));

async function requireRunnable(basePaths: readonly string[], options: RunOptions): Promise<void> {
  if (basePaths.length === 0) throw new InputError("there is no TypeScript notebook to run");
  const names = basePaths.map((basePath) => basename(basePath));
  const clash = names.find((name, i) => name === "index" || names.indexOf(name) < i);
  if (clash) throw new InputError(`two pages would be called ${clash}.html; rename a notebook`);
  if (options.shard) parseShard(options.shard);
  else await requireSiteFolder(options.out, basePaths, options.public);
  if (options.trials !== undefined) await requireOutputFolder(options.trials);
}

/**
 * Writes the site at once, and then executes the notebooks in order, replacing each page as its notebook
 * ends. One that fails keeps its earlier outputs, and fails the run only when the others are done.
 */
export async function runNotebooks(
  basePaths: readonly string[],
  options: RunOptions,
  reporter: Reporter,
): Promise<void> {
  const { full, store, shard, threads } = options;
  await requireRunnable(basePaths, options);
  const only = ({ tags }: Cell): boolean =>
    !shard || tags.includes("setup") || tags.includes("sweep");
  const all = await Promise.all(basePaths.map((basePath) => readPair(basePath)));
  const pairs = shard ? all.filter((pair) => hasTag(pair, "sweep")) : all;
  if (pairs.length === 0) throw new InputError("none of these notebooks has a sweep to shard");
  const site = shard ? undefined : await Site.open(options.out, pairs, options.public);
  if (site) await reporter.readable();

  const verdicts: NonNullable<Execution["verdicts"]> = {};
  const failures: string[] = [];
  const abort = new AbortController();
  async function runOne({ basePath, notebook }: Pair, share?: number): Promise<void> {
    const name = basename(basePath);
    const started = performance.now();
    const executed = await executeNotebook(basePath, notebook, {
      env: environment(options, share),
      only,
      // Stored outputs vouch for their cells in later runs.
      checkTypes: store,
      onProgress: (text) => reporter.progress(name, text),
      signal: abort.signal,
      verdicts,
    }).catch(async (error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      failures.push(error.message);
      await site?.showFailure(basePath, error.message);
      reporter.failed(name);
    });
    if (!executed) return;
    verdicts[name] = claimsOf(executed);
    await site?.showRun(basePath, executed);
    if (site && store && !full) await storeOutputs(basePath, executed);
    reporter.done(name, executed, (performance.now() - started) / 1000);
  }
  async function work(queue: Pair[], share?: number): Promise<void> {
    for (let pair = queue.shift(); pair && !abort.signal.aborted; pair = queue.shift())
      await runOne(pair, share);
  }
  const closing = pairs.filter((pair) => hasTag(pair, "closing"));
  const others = pairs.filter((pair) => !closing.includes(pair));
  // Two at a time fills the cores between sweeps. Full sweeps fill them alone, and need the memory.
  const lanes = full ? 1 : Math.min(2, others.length, threads ?? cores());
  const shareOf = (lane: number): number | undefined =>
    threads && Math.floor((threads + lane) / lanes);
  await Promise.all(Array.from({ length: lanes }, (_, lane) => work(others, shareOf(lane))))
    .then(() => work(closing, threads))
    .finally(() => abort.abort());
  if (failures.length > 0) throw new InputError(failures.join("\nerror: "));
}

/** Puts a run's outputs into the notebook as it is now, unless its cells were edited meanwhile. */
async function storeOutputs(basePath: string, ran: Notebook): Promise<void> {
  const pair = await readPair(basePath);
  const { cells } = pair.notebook;
  const isAsRun = ({ kind, source }: Cell, i: number): boolean =>
    kind === ran.cells[i].kind && source === ran.cells[i].source;
  if (cells.length !== ran.cells.length || !cells.every(isAsRun)) {
    warn(`${basename(basePath)} was edited while it ran, so its outputs are not stored`);
    return;
  }
  const withOutputs = cells.map((cell, i) => {
    const { outputs, executionCount } = ran.cells[i];
    return { ...cell, outputs, executionCount };
  });
  const { run, executed } = ran;
  await writePair(pair, slimmed({ ...pair.notebook, cells: withOutputs, run, executed }));
}
