// `namesphere/core` as Node resolves it: the same names, with threads, models and files behind them.
import * as format from "../core/tagging/tagger-format.js";
import "./host.js";
import { resources } from "./tagging/train.js";

export * from "../core/index.js";
export { trainFromNames, trainTagger } from "./tagging/train.js";

export const parseTagger: typeof format.parseTagger = (files, options) =>
  format.parseTagger(files, { ...options, resources });
