import {
  type Correction,
  faultOf,
  FORMAT,
  VERSION,
} from "../../../../lib/tagging/corrections/format.js";

/** What one undo takes back, and where the user stood then. */
export interface Step {
  corrections: Correction[];
  group: number;
  mention: number;
}

/** What survives a reload. */
export interface Work {
  steps: Step[];
  group: number;
}

/** Browsers give all local files one storage, so each page has its own key. */
export const storageKey = (pageId: string): string => `${FORMAT}-${VERSION}-${pageId}`;

export function restoreWork(pageId: string): Work {
  const fresh = { steps: [], group: 0 };
  try {
    return (JSON.parse(localStorage.getItem(storageKey(pageId)) ?? "null") as Work | null) ?? fresh;
  } catch {
    return fresh;
  }
}

/** False if the browser's storage is full or switched off. */
export function storeWork(pageId: string, work: Work): boolean {
  try {
    localStorage.setItem(storageKey(pageId), JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

/** The corrections in a saved file. Throws an error whose message is for the user. */
export function parseCorrections(text: string): Correction[] {
  const { format, version, corrections } = Object(JSON.parse(text)) as Record<string, unknown>;
  if (format === FORMAT && Number(version) > VERSION)
    throw new Error("it was written by a newer namesphere");
  if (format !== FORMAT || version !== VERSION || !Array.isArray(corrections))
    throw new Error("it is not a file of corrections");
  return corrections.map((correction: unknown, i) => {
    const fault = faultOf(correction);
    if (fault) throw new Error(`correction ${i + 1}: ${fault}`);
    return correction as Correction;
  });
}
