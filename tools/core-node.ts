// `namesphere/core` as Node resolves it: the same names, with threads, models and files behind them.
import * as format from "./models/taggers/format.js";
import "./io/host.js";
import { resources } from "./models/taggers/train.js";

export * from "./core.js";
export { trainFromNames, trainTagger } from "./models/taggers/train.js";

export const parseTagger: typeof format.parseTagger = (files, options) =>
  format.parseTagger(files, { ...options, resources });
