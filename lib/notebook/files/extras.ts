import { z } from "zod";
import type { Output } from "./ipynb.js";

/** The MIME type under which an output carries its data. Jupyter keeps it, and does not show it. */
export const EXTRAS = "application/vnd.namesphere.v1+json";

export const claimSetSchema = z.object({
  size: z.string(),
  /** The data sets and files that had been opened. */
  data: z.array(z.string()),
  /** Whether a sample stood in for some of them. */
  sample: z.boolean(),
  claims: z.array(
    z.object({
      claim: z.string(),
      published: z.string().optional(),
      measured: z.string(),
      holds: z.union([z.boolean(), z.string()]),
      section: z.string(),
    }),
  ),
});
export type ClaimSet = z.infer<typeof claimSetSchema>;

const rows = z.array(z.array(z.string()));
const extrasSchema = z.object({
  /** `shown` is the cells as on the page, and `exact` the same with numbers unrounded. */
  table: z
    .object({
      caption: z.string(),
      columns: z.array(z.string()),
      shown: rows,
      exact: z.array(z.array(z.union([z.string(), z.number()]))).optional(),
    })
    .optional(),
  svg: z.string().optional(),
  claims: claimSetSchema.optional(),
});
export type Extras = z.infer<typeof extrasSchema>;

export function extrasOf(output: Output): Extras {
  return ("data" in output && extrasSchema.safeParse(output.data[EXTRAS]).data) || {};
}
