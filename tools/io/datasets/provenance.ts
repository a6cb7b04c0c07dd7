import { basename, isAbsolute } from "node:path";
import { hashFile } from "../files/read.js";
import { opened } from "../formats/opened.js";
import { manifest } from "./manifest.js";
import { pathOf } from "./open.js";

/** Which bytes a result came from. Files that differ from the manifest's get no credit. */
export interface DataRecord {
  name: string;
  sha256: string;
  credit?: string;
}

/** Describes a source of any kind, and counts it as opened. */
export async function describeSource(source: string): Promise<DataRecord> {
  const file = manifest.get(source);
  const isBuiltIn = file?.source.startsWith("npm:");
  if (isBuiltIn) opened.set(source, undefined);
  const sha256 = file && isBuiltIn ? file.sha256 : await hashFile(await pathOf(source));
  const credit = file && `${file.title}; ${file.credit}; licence: ${file.licence}`;
  // Pages are for sharing, and the reader's folders are their own business.
  const name = isAbsolute(source) ? basename(source) : source;
  return { name, sha256, credit: file?.sha256 === sha256 ? credit : undefined };
}

/** Describes every source opened so far. */
export function dataUsed(): Promise<DataRecord[]> {
  return Promise.all([...opened.keys()].map(describeSource));
}
