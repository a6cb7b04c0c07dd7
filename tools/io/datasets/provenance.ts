import { basename, isAbsolute } from "node:path";
import { hashFile } from "../files/read.js";
import { manifest } from "./manifest.js";
import { opened, pathOf } from "./open.js";

/** Which bytes a result came from. Files that differ from the manifest's get no credit. */
export interface DataRecord {
  name: string;
  sha256: string;
  credit?: string;
}

/** Describes a source of any kind, and counts it as opened. */
export async function describeSource(source: string): Promise<DataRecord> {
  const file = manifest.get(source);
  if (file?.source.startsWith("npm:")) opened.set(source, undefined);
  const sha256 = file?.source.startsWith("npm:")
    ? file.sha256
    : await hashFile(await pathOf(source));
  return {
    // Pages are for sharing, and the reader's folders are their own business.
    name: isAbsolute(source) ? basename(source) : source,
    sha256,
    credit:
      file?.sha256 === sha256
        ? `${file.title}; ${file.credit}; licence: ${file.licence}`
        : undefined,
  };
}

/** Describes every source opened so far. */
export function dataUsed(): Promise<DataRecord[]> {
  return Promise.all([...opened.keys()].map(describeSource));
}
