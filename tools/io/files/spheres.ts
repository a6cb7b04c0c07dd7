import { InputError } from "../../../lib/errors.js";
import { sharesSpace, type SphereSet } from "../../../lib/spheres/sphere-set.js";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { formatSpheres, sphereFile } from "../formats/spheres.js";
import { readStored } from "./read.js";
import { writeAtomic } from "./write.js";

/** Writes spheres as JSON, whole or not at all. */
export async function saveSpheres(path: string, set: SphereSet): Promise<void> {
  await writeAtomic(path, formatSpheres(set, { name: path }));
}

/** Reads what `saveSpheres` wrote. */
export function openSpheres(path: string): Promise<SphereSet> {
  return readStored(path, sphereFile);
}

/** In another space, a sphere's scores mean nothing. */
export function requireOwnVectors(
  set: SphereSet,
  vectors: WordVectors,
  [spheresFile, vectorsFile]: (string | undefined)[],
): void {
  if (!sharesSpace(set, vectors))
    throw new InputError(
      `${spheresFile ?? ""} was fitted on other vectors than ${vectorsFile ?? ""}; fit or map spheres for these`,
    );
}
