import * as fs from "node:fs";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { InputError } from "../../../lib/errors.js";
import { SMALL_THREAD } from "../threads/memory.js";
import { fileError } from "./file-error.js";

/** A lock is an empty file whose name gives its run's process id, start time and host. */
const LOCK_NAME = /^\.lock-(\d+)-(\d*)-(.*)$/;
const HEARTBEAT_MS = 5_000;
/** A run on another host, or in another container, is dead once its lock is this old. */
const STALE_MS = 60_000;
/** Runs on a thread, since training keeps the main one busy for minutes. */
const HEARTBEAT = `const { workerData } = require("node:worker_threads");
setInterval(() => require("node:fs").utimes(workerData, new Date(), new Date(), () => {}), ${HEARTBEAT_MS});`;

const host = encodeURIComponent(hostname());

/** When a living process began, where the system tells, as its id may have been used before. */
function startOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") {
      process.kill(pid, 0);
      return "";
    }
    const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? undefined : fields[19];
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM" ? "" : undefined;
  }
}

/** Removes the locks of dead runs, and refuses if a living run has one. */
function requireNoRival(folder: string, ourName: string): void {
  for (const name of fs.readdirSync(folder)) {
    const parts = LOCK_NAME.exec(name);
    if (!parts || name === ourName) continue;
    const [, pid, start, rivalHost] = parts;
    const touched = fs.statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (rivalHost === host ? startOf(Number(pid)) === start : Date.now() - touched < STALE_MS) {
      const where = rivalHost === host ? "" : ` on ${rivalHost}, alive within the last minute`;
      throw new InputError(
        `${folder}: another run is writing to this folder (process ${pid}${where}); wait for it, or choose another folder`,
      );
    }
    fs.rmSync(join(folder, name), { force: true });
  }
}

const isEmpty = (folder: string): boolean =>
  fs.existsSync(folder) && fs.readdirSync(folder).length === 0;

/**
 * Does `work` while no other process may lock this folder, which is made if need be. A second run
 * is refused, and a dead run's lock is ignored. A call within `work` shares the lock.
 */
export async function withFolderLock<T>(folder: string, work: () => T | Promise<T>): Promise<T> {
  const name = `.lock-${process.pid}-${startOf(process.pid) ?? ""}-${host}`;
  const lock = resolve(folder, name);
  if (fs.existsSync(lock)) return work();
  let firstMade: string | undefined;
  try {
    firstMade = fs.mkdirSync(dirname(lock), { recursive: true });
    // Each run writes before it looks, so two can never both see a free folder.
    fs.writeFileSync(lock, "");
  } catch (error) {
    throw fileError(folder, error);
  }
  const options = { eval: true, workerData: lock, execArgv: [], resourceLimits: SMALL_THREAD };
  const heartbeat = new Worker(HEARTBEAT, options);
  heartbeat.unref();
  try {
    requireNoRival(folder, name);
    return await work();
  } finally {
    void heartbeat.terminate();
    fs.rmSync(lock, { force: true });
    // Folders that were made only for the lock go with it.
    let made = dirname(lock);
    while (firstMade && made.startsWith(firstMade) && isEmpty(made)) {
      fs.rmdirSync(made);
      made = dirname(made);
    }
  }
}
