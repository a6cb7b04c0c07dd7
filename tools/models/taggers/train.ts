// The library's trainers, handed what Node has: pretrained models, a cache, checkpoints and threads.
import * as distant from "../../../lib/tagging/distant/train.js";
import type { TaggerResources } from "../../../lib/tagging/resources.js";
import * as supervised from "../../../lib/tagging/train.js";

/** Each loads when it is first used, so that a plain tagger starts quickly. */
export const resources: TaggerResources = {
  openPretrained: async (...args) =>
    (await import("../pretraining/open.js")).pretrainedSpec(...args),
  bertStates: async (...args) => (await import("../pretraining/open.js")).bertStates(...args),
  openEncoder: async (spec) => new (await import("./word-states.js")).WordStates(spec),
  cachedRows: async (...args) => (await import("./feature-cache.js")).cachedRows(...args),
  openCheckpoint: async (...args) => (await import("./checkpoint.js")).openCheckpoint(...args),
  startWorkers: async (...args) => (await import("./worker-pool.js")).startWorkerPool(...args),
};

export const trainTagger: typeof supervised.trainTagger = (train, dev, options) =>
  supervised.trainTagger(train, dev, { ...options, resources });

export const trainFromNames: typeof distant.trainFromNames = (sentences, names, options) =>
  distant.trainFromNames(sentences, names, { ...options, resources });
