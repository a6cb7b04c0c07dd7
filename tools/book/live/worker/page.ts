// The worker's link to its page: its chunks, and what the library's calls gave in Node.
import { type Endpoint, wrap } from "comlink";
import { MissingDataError } from "../../../../lib/errors.js";
import { type LiveManifest, type Recording, unpackChunk } from "../format.js";
import type { PageApi } from "../protocol.js";

export const page = wrap<PageApi>(self as Endpoint);
export const manifest: LiveManifest = { notebook: "", programs: {}, recordings: [] };

/** An error for what only Node can do or has. The page adds how to run the notebook there. */
export function unavailable(cause: string, advice?: string): MissingDataError {
  return new MissingDataError(advice ? `${cause}. ${advice}` : `${cause}.`);
}

/** A stand-in for a function or a class of Node's. It can be imported, and fails when it is used. */
export function needingNode(cause: string, advice?: string): () => never {
  return function () {
    throw unavailable(cause, advice);
  };
}

const chunks = new Map<string, Promise<Uint8Array>>();

/** The bytes of a library or a pack. The page is asked only once. */
export function loadChunk(name: string): Promise<Uint8Array> {
  const chunk =
    chunks.get(name) ??
    page.chunkText(name).then(unpackChunk, () => {
      chunks.delete(name);
      throw unavailable(`This page lacks ${name}, which a site keeps in its folder "live"`);
    });
  chunks.set(name, chunk);
  return chunk;
}

export function recordingsOf(call: string): Recording[] {
  return manifest.recordings.filter((recording) => recording.call === call);
}

export const recordingOf = (call: string, key: string): Recording | undefined =>
  recordingsOf(call).find((recording) => recording.key === key);

const written = (call: string, key: string): string =>
  `${call}(${key.slice(1, -1).replace(/^null$/, "")})`;

/** Says why a call cannot be answered, and which can. */
export function lacking(
  call: string,
  key: string,
  advice?: string,
  found = recordingOf(call, key),
): Error {
  if (found?.withheld) return unavailable(found.withheld, advice);
  const held = recordingsOf(call).filter(({ parts }) => parts.length > 0);
  const others = [...new Set(held.map((recording) => written(call, recording.key)))];
  return unavailable(
    `${written(call, key)} is not in this page, which holds only what its notebook used${others.length > 0 ? `: ${others.join(", ")}` : ""}`,
    advice,
  );
}

/** The one pack of a call. */
export function packOf(call: string, key: string, advice?: string): Promise<Uint8Array> {
  const chunk = recordingOf(call, key)?.parts.at(0);
  if (chunk === undefined) throw lacking(call, key, advice);
  return loadChunk(chunk);
}
