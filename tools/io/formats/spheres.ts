import { z } from "zod";
import { sphereSchema, type SphereSet } from "../../../lib/spheres/sphere-set.js";
import { check, type Format, storedText } from "./json.js";

/** @internal */
export const sphereFile: Format<SphereSet> = {
  format: "namesphere-spheres",
  version: 1,
  what: "a file of spheres",
  schema: z
    .object({
      method: z.string(),
      anchor: z.object({ word: z.string(), vector: sphereSchema.shape.centre }),
      spheres: z.array(sphereSchema).min(1),
    })
    .refine(
      ({ anchor, spheres }) =>
        spheres.every(({ centre, stretch }) =>
          [centre, ...stretch].every(({ length }) => length === anchor.vector.length),
        ),
      "its vectors differ in length",
    ),
};

/** Spheres as JSON. `name` is what a message calls them, if they are not sound. */
export function formatSpheres(set: SphereSet, options: { name?: string } = {}): string {
  const { name = "the spheres" } = options;
  return storedText(sphereFile, check(name, "a set of spheres", sphereFile.schema, set));
}
