import figures from "../../data/published.json";

/** The figures of `data/published.json`. They are the papers' own, not ours. */
export interface Published {
  hypersphere: {
    source: string;
    approximateF1: number;
    bestType: string;
    bestDimensions: Record<string, number>;
    /** Among the best 100 candidates, by manual inspection. */
    indonesianPrecision: number[];
    /** Gains in F1 from the sphere feature, by corpus and then by tagger. */
    featureGains: Record<string, Record<string, number | undefined> | undefined>;
    bestF1: Record<string, number>;
    englishCoverage: Record<string, number | undefined>;
  };
  /** Test F1 of the systems that the hypersphere paper builds on. */
  taggers: {
    conll2003: { name: string; f1: number; source: string }[];
    bc5cdr: { source: string; autoner: number; matching: number };
  };
  /** F1 of names projected from English, by system: one rounded figure for Spanish, German and Italian. */
  europarl: { source: string; systems: Record<string, number> };
  /** Test F1 on MasakhaNER 2.0 without its training tags, by system and then by language. */
  noLabels: { source: string; systems: Record<string, Record<string, number | undefined>> };
  /** Mean test F1 of the same four languages, with all their training tags. */
  supervised: { source: string; systems: Record<string, number> };
  /** Test F1 on CrossNER from the types' names alone, by system and then by domain. */
  openTypes: { source: string; systems: Record<string, Record<string, number>> };
  ewondo: {
    source: string;
    /** Word types in English and in Ewondo. */
    vocabulary: [number, number];
    /** Scores are a mean and a standard deviation, in percent. */
    table1: {
      layers: [number, number];
      epochs: number;
      folds: number;
      repeats: number;
      precision: [number, number];
      recall: [number, number];
      f1: [number, number];
    }[];
  };
}

// JSON has lists where the interface has pairs.
export const published = figures as unknown as Published;
