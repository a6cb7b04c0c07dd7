// Downloads a file of known size and hash: through the user's proxy, again after a passing fault,
// and from where an earlier attempt stopped.
import { createHash } from "node:crypto";
import { constants, existsSync, statSync } from "node:fs";
import { type FileHandle, mkdir, open, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, MissingDataError } from "../../../lib/errors.js";
import { fileError } from "../files/file-error.js";
import { renameOver } from "../files/write.js";

export interface Remote {
  /** What messages call it. */
  name: string;
  url: string;
  headers?: Record<string, string>;
  /** How long the server may be silent. There is no limit on the whole of an answer. */
  stallSeconds?: number;
  /** What to tell the user after each status. */
  advice?: Partial<Record<number, string>>;
  onProgress?: (text: string) => void;
}

export interface Download extends Remote {
  bytes: number;
  /** Git's hash is the SHA-1 of a short header and the content. */
  hash: { kind: "sha256" | "git"; hex: string };
}

/** An error of the network or the disk; or a server's refusal, and how long it asks us to wait. */
type Fault = NodeJS.ErrnoException & { status?: number; waitSeconds?: number };

const STALL_SECONDS = 120;
const RETRIES = 4;
const LONGEST_WAIT_SECONDS = 300;
const PASSING_FAULTS =
  /^(408|429|50[0234]|ECONN\w+|ETIMEDOUT|EPIPE|EAI_AGAIN|ENETDOWN|UND_ERR_(SOCKET|\w+_TIMEOUT|RES_CONTENT_LENGTH_MISMATCH))$/;

/** From Retry-After, in seconds or as a date, or from the RateLimit that Hugging Face sends. */
function waitOf(headers: Headers): number | undefined {
  const text = headers.get("retry-after") ?? /\bt=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1];
  if (text === undefined) return undefined;
  const seconds = /^\d+$/.test(text) ? Number(text) : (Date.parse(text) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

/** A GET request, whose answer is neither an error nor a web page. */
export async function request({ url, headers, stallSeconds }: Remote): Promise<Response> {
  const { Agent, fetch, Pool, ProxyAgent } = await import("undici");
  const { getProxyForUrl } = await import("proxy-from-env");
  const stall = 1000 * (stallSeconds ?? STALL_SECONDS);
  const timeouts = { headersTimeout: stall, bodyTimeout: stall };
  // A redirect may lead to a host with another proxy, or none.
  const dispatcher = new Agent({
    factory(origin) {
      const uri = getProxyForUrl(String(origin));
      return uri
        ? new ProxyAgent({ uri, proxyTunnel: false, ...timeouts })
        : new Pool(origin, timeouts);
    },
  });
  const response = (await fetch(url, { headers, dispatcher })) as unknown as Response;
  const { ok, status } = response;
  if (ok && !/^text\/html\b/i.test(response.headers.get("content-type") ?? "")) return response;
  await dispatcher.destroy();
  if (ok) throw new Error("a web page came instead; the network may want a sign-in");
  const waitSeconds = waitOf(response.headers);
  const advice = waitSeconds === undefined ? "" : `; try again in ${waitSeconds} s`;
  throw Object.assign(new Error(`status ${status}${advice}`), { status, waitSeconds });
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
const rootCause = (error: Error): Fault =>
  error.cause instanceof Error ? rootCause(error.cause) : error;

/**
 * Tries again after a passing fault, and fails with the true cause. An attempt whose `progress` is
 * beyond any before does not count as a failure.
 */
export async function withRetries<T>(
  { name, url, advice, onProgress }: Remote,
  attempt: () => Promise<T>,
  progress = (): number => 0,
): Promise<T> {
  let furthest = progress();
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      // A full disk is no fault of the network, whose errors come wrapped.
      if (error instanceof InputError || (error as Fault).syscall) throw error;
      if (progress() > furthest) [failures, furthest] = [0, progress()];
      const { message, code = "no answer", status, waitSeconds } = rootCause(error as Error);
      const reason = message.replace(/\s+/g, " ") || code;
      const seconds = waitSeconds ?? (status === 429 ? 2 : 0.25) * 2 ** failures;
      const mayPass = PASSING_FAULTS.test(String(status ?? code));
      if (!mayPass || seconds > LONGEST_WAIT_SECONDS || failures === RETRIES) {
        const failure = `${name} could not be downloaded from ${url} (${reason})`;
        const hint = status && advice?.[status];
        throw new MissingDataError(hint ? `${failure}; ${hint}` : failure, { cause: error });
      }
      onProgress?.(`downloading ${name}: ${reason}; waiting`);
      await sleep(1000 * seconds);
    }
  }
}

const mismatch = ({ name, url }: Download): MissingDataError =>
  new MissingDataError(`${name}: what ${url} sent does not match its size and hash`);

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
const megabytes = (bytes: number): number => Math.floor(bytes / 2 ** 20);

/** Writes the rest of a file, and gives whether the whole has the right hash. */
async function fill(file: FileHandle, job: Download): Promise<boolean> {
  const { name, bytes, hash, onProgress } = job;
  let held = (await file.stat()).size;
  async function attempt(): Promise<void> {
    if (held >= bytes) return;
    const headers = { ...job.headers, ...(held > 0 && { range: `bytes=${held}-` }) };
    const response = await request({ ...job, headers });
    // A server may ignore a range, and send all.
    let position = response.status === 206 ? held : 0;
    for await (const piece of (response.body ?? []) as unknown as AsyncIterable<Uint8Array>) {
      const end = position + piece.length;
      if (end > bytes) throw mismatch(job);
      if (position === 0 || megabytes(end) > megabytes(position))
        onProgress?.(`downloading ${name}, ${megabytes(end)} of ${megabytes(bytes)} MB`);
      while (position < end) {
        const rest = piece.subarray(position - end);
        position += (await file.write(rest, 0, rest.length, position)).bytesWritten;
      }
      held = Math.max(held, end);
    }
  }
  await withRetries(job, attempt, () => held);
  await file.sync();
  const digest =
    hash.kind === "git" ? createHash("sha1").update(`blob ${bytes}\0`) : createHash("sha256");
  const chunks = file.createReadStream({ start: 0, autoClose: false, highWaterMark: 2 ** 20 });
  for await (const chunk of chunks) digest.update(chunk as Buffer);
  return digest.digest("hex") === hash.hex;
}

/**
 * `path` appears only when it is whole and checked. `finish` puts it there, from the downloaded file.
 * Processes that download one file at once write the same bytes to the same places, so need no lock.
 */
export async function download(job: Download, path: string, finish = renameOver): Promise<void> {
  const partial = `${path}.${job.hash.hex.slice(0, 8)}.incomplete`;
  const resumed = sizeOf(partial) > 0;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(partial, constants.O_RDWR | constants.O_CREAT);
    const sound = await fill(file, job).finally(() => file.close());
    if (sound) await finish(partial, path);
    await rm(partial, { force: true });
    if (sound) return;
  } catch (error) {
    // Another process may have finished first.
    if (existsSync(path)) return;
    if (existsSync(partial) && sizeOf(partial) === 0) await rm(partial, { force: true });
    throw fileError(path, error);
  }
  // What an earlier run left may be the damaged part.
  if (resumed) return download(job, path, finish);
  throw mismatch(job);
}
