import { readFileSync } from "node:fs";
import { packagePath } from "../io/paths.js";

/** The figures of `data/published.json`. They are the papers' own, not ours. */
export interface Published {
  hypersphere: {
    source: string;
    approximateF1: number;
    bestType: string;
    bestDimensions: Record<string, number>;
    englishCoverage: Record<string, number | undefined>;
  };
}

export const published = JSON.parse(
  readFileSync(packagePath("data", "published.json"), "utf8"),
) as Published;
