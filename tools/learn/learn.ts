// From whatever a user has to one tagger.
import { counted } from "../../lib/errors.js";
import { sentenceHashes } from "../../lib/tagging/corrections/apply.js";
import type { SequenceTagger } from "../../lib/tagging/tagger.js";
import { type DevScore, devScore, unseenPart } from "./dev-score.js";
import { inputsOf, type LearnInputs } from "./inputs.js";
import { NO_LABELS, typesIn } from "./labels.js";
import { learnOpenTypes } from "./open-types.js";
import { type Outlook, outlookOf } from "./outlook.js";
import { reportPage } from "./report.js";
import { nameGroups } from "./review/groups.js";
import { forReview } from "./review/learned.js";
import { workbenchPage } from "./review/page.js";
import { type Finding, record, runStages } from "./stage.js";
import { type LearnOptions, openContext, QUICK_STAGES, SLOW_STAGES } from "./stages.js";

export interface Learned {
  tagger: SequenceTagger;
  /** What each stage found. These are counts of guesses, and no measure of accuracy. */
  findings: Finding[];
  /** What it learned from, how far to trust it, and what would help, in plain words. */
  outlook: Outlook;
  /** Only with `dev`. */
  score?: DevScore;
  /** An HTML page of the findings, the commonest names and samples. It may link to the next one. */
  reportPage: (workbenchAddress?: string) => string;
  /** An HTML page for correcting the names that matter most: by default, 200 of them. */
  workbenchPage: (size?: number) => string;
}

/**
 * Makes a tagger from any mix of translations, raw text, a name list, tagged sentences
 * and corrections. If it is stopped, the next run takes the slow models' work from the cache.
 */
export async function learn(inputs: LearnInputs, options: LearnOptions = {}): Promise<Learned> {
  const inWords = inputsOf(inputs);
  const dev = options.dev && unseenPart(options.dev, inWords);
  const context = await openContext(inWords, options);
  const stages = context.onlySpheres ? [] : [...SLOW_STAGES, ...QUICK_STAGES];
  const labels = await runStages(stages, NO_LABELS, context);
  const open = await learnOpenTypes(context);
  const tagger = context.student.tagger(inWords, open?.openTypes);
  const { types } = tagger;
  const sentences = forReview(tagger, labels, context, open?.guesses);
  const summary = `The finished tagger looked for names in ${counted(sentences.length, "sentence")} of yours.`;
  record(context, "tagger", summary, typesIn(sentences).map(inWords.typeNames.toInner));
  if (dev) options.onProgress?.("tagging the dev sentences");
  const score = dev && devScore(dev, await tagger.tag(dev, { cached: true }), types);
  const encoders = [tagger.parts.encoder, open?.openTypes.reader.encoder].flatMap(
    (one) => one ?? [],
  );
  for (const encoder of encoders) await encoder.close();
  const findings = [...context.findings.values()];
  const report = { encoder: encoders.at(0)?.spec.model, types, findings, score, sentences };
  const outlook = outlookOf(labels, context, score);
  return {
    tagger: Object.assign(tagger, { trainedOn: sentenceHashes(inWords.train) }),
    findings,
    outlook,
    score,
    reportPage: (workbenchAddress) => reportPage({ ...report, outlook, workbenchAddress }),
    workbenchPage: (size = 200) =>
      workbenchPage(nameGroups(sentences, size), {
        types,
        corrections: inputs.corrections,
        sentences,
      }),
  };
}
