import { Option } from "commander";

/** For each command that reads parallel text. */
export const languageOptions = (): [Option, Option] => [
  new Option("--source-language <code>", "the language translated from, in a file of several"),
  new Option("--language <code>", "the language of the translations, in a file of several"),
];
