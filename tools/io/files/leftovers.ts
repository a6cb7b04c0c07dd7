import { rmSync } from "node:fs";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const leftovers = new Set<string>();

function removeLeftovers(): void {
  for (const path of leftovers) rmSync(path, { recursive: true, force: true });
}

function onSignal(signal: NodeJS.Signals): void {
  // A program that listens too decides for itself whether to end; if it does, "exit" comes.
  if (process.listenerCount(signal) > 1) return;
  removeLeftovers();
  listen("off");
  process.kill(process.pid, signal);
}

function listen(method: "prependListener" | "off"): void {
  const events: NodeJS.EventEmitter = process;
  events[method]("exit", removeLeftovers);
  for (const signal of SIGNALS) events[method](signal, onSignal);
}

/**
 * Does `work`, then removes `path`, even if Ctrl-C or a scheduler's signal ends the process. A
 * signal now waits for the event loop, so `work` must not compute for long without a pause.
 */
export async function withTemporary<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  if (leftovers.size === 0) listen("prependListener");
  leftovers.add(path);
  try {
    return await work();
  } finally {
    // A signal that has just arrived would be lost with its listener.
    await new Promise(setImmediate);
    leftovers.delete(path);
    if (leftovers.size === 0) listen("off");
    rmSync(path, { recursive: true, force: true });
  }
}
