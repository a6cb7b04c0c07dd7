// What `verify --store` found, kept beside a stored sweep. The sweep's own file stays as it was made.
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { hashFile, readStored } from "../io/files/read.js";
import { writeAtomic } from "../io/files/write.js";
import { type Format, storedText } from "../io/formats/json.js";

const schema = z.object({
  /** The record holds only for this version of the code, and for the sweep's file of this hash. */
  code: z.string(),
  sha256: z.string(),
  /** The trials that were computed again. Each agreed with the stored one. */
  sample: z.array(z.object({ kind: z.string(), whole: z.boolean(), exact: z.boolean() })),
});
export type Sample = z.infer<typeof schema>["sample"];

/** @internal */
export const verifiedFile: Format<z.infer<typeof schema>> = {
  format: "namesphere-verified",
  version: 1,
  what: "a record of verified trials",
  schema,
};

const recordOf = (sweep: string): string => join(dirname(sweep), "verified", basename(sweep));

/** Records the sample of the sweep at this path. An empty one withdraws the record. */
export async function keepSample(sweep: string, code: string, sample: Sample): Promise<void> {
  if (sample.length === 0) return rm(recordOf(sweep), { force: true });
  const sha256 = await hashFile(sweep);
  await writeAtomic(recordOf(sweep), storedText(verifiedFile, { code, sha256, sample }));
}

/** The trials of the sweep at this path that this version of the code has computed again. */
export async function keptSample(sweep: string, code: string): Promise<Sample> {
  if (!existsSync(recordOf(sweep))) return [];
  const record = await readStored(recordOf(sweep), verifiedFile);
  return record.code === code && record.sha256 === (await hashFile(sweep)) ? record.sample : [];
}

/** A sentence on what this version of the code has to do with a sweep that another made. */
export function describeSample(sample: Sample): string {
  if (sample.length === 0)
    return "An earlier version of the code computed them, and this one has not verified them.";
  const whole = sample.filter((trial) => trial.whole).length;
  const parts = sample.length - whole;
  const amounts = [whole > 0 && `${whole}`, parts > 0 && `the start of ${parts}`].filter(Boolean);
  const scores = sample.every(({ exact }) => exact) ? "the same scores" : "scores within tolerance";
  return `This version of the code has recomputed ${amounts.join(" and ")} of them, with ${scores}.`;
}
