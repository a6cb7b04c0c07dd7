// Cuts words into a model's sub-tokens, by its tokenizer.json or its vocab.txt.
import { z } from "zod";
import { InputError, quote } from "../../../lib/errors.js";
import { readJson, readText } from "../../io/files/read.js";
import type { ModelFiles } from "../hub/hub.js";

/** What we use of the package, whose own declarations do not resolve under Node's rules. */
interface Tokenizers {
  Tokenizer: new (
    file: object,
    config: object,
  ) => {
    token_to_id: (token: string) => number | undefined;
    encode: (text: string, options: { add_special_tokens: boolean }) => { ids: number[] };
  };
}

export interface Tokenizer {
  path: string;
  /** The sub-tokens that open and close a sequence, and the one for an unknown word. */
  first: number;
  last: number;
  unknown: number;
  /** A word's sub-tokens. An invisible word may have none. */
  cut: (word: string) => number[];
}

const specialToken = z
  .union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)])
  .nullish();
const settingsSchema = z.object({
  do_lower_case: z.boolean().optional(),
  strip_accents: z.boolean().nullish(),
  tokenize_chinese_chars: z.boolean().optional(),
  added_tokens_decoder: z.record(z.string(), z.looseObject({ content: z.string() })).default({}),
  tokenizer_class: z.string().nullish(),
  cls_token: specialToken,
  sep_token: specialToken,
  unk_token: specialToken,
});
type Settings = z.infer<typeof settingsSchema>;

const definitionSchema = z.looseObject({
  model: z.looseObject({}),
  normalizer: z.looseObject({ type: z.string() }).nullish(),
  pre_tokenizer: z.looseObject({ type: z.string() }).nullable(),
});
type Definition = z.infer<typeof definitionSchema>;

const RARE_HAN = /[\u{20000}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;
const BERT_TOKENIZER = /^(Distil)?BertTokenizer(Fast)?$/;

/** The tokenizer.json that `transformers` makes of a vocab.txt. */
async function wordPieceDefinition(path: string, settings: Settings): Promise<Definition> {
  const kind = settings.tokenizer_class;
  if (kind && !BERT_TOKENIZER.test(kind))
    throw new InputError(`${path}: a ${quote(kind)} cannot be run without a tokenizer.json`);
  const pieces = (await readText(path)).replace(/\r?\n$/, "").split(/\r?\n/);
  const vocab = Object.fromEntries(pieces.map((piece, id) => [piece, id]));
  const added = Object.entries(settings.added_tokens_decoder);
  return {
    added_tokens: added.map(([id, token]) => ({ ...token, id: Number(id) })),
    normalizer: {
      type: "BertNormalizer",
      clean_text: true,
      handle_chinese_chars: true,
      lowercase: true,
    },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: null,
    model: {
      type: "WordPiece",
      unk_token: settings.unk_token ?? "[UNK]",
      continuing_subword_prefix: "##",
      max_input_chars_per_word: 100,
      vocab,
    },
  };
}

/**
 * Where the package's BertNormalizer differs from that of Python's `tokenizers`: it misses the
 * Chinese characters beyond 16 bits, and gives a word's last sigma its final form.
 */
function mended(word: string, normalizer: Definition["normalizer"]): string {
  const spaced = normalizer?.handle_chinese_chars ? word.replace(RARE_HAN, " $& ") : word;
  return normalizer?.lowercase ? spaced.replaceAll("Σ", "σ") : spaced;
}

export async function openTokenizer(files: ModelFiles): Promise<Tokenizer> {
  const settingsPath = await files.find("tokenizer_config.json");
  const settings = settingsPath
    ? await readJson(settingsPath, "a tokenizer's settings", settingsSchema)
    : settingsSchema.parse({});
  const path = await files.get("tokenizer.json", "vocab.txt");
  const definition = path.endsWith(".json")
    ? await readJson(path, "a tokenizer", definitionSchema)
    : await wordPieceDefinition(path, settings);
  // As in `transformers`, what tokenizer_config.json says comes before tokenizer.json.
  const { normalizer } = definition;
  if (
    normalizer?.type === "BertNormalizer" &&
    BERT_TOKENIZER.test(settings.tokenizer_class ?? "BertTokenizer")
  ) {
    normalizer.lowercase = settings.do_lower_case ?? normalizer.lowercase;
    normalizer.strip_accents = settings.strip_accents ?? normalizer.strip_accents;
    normalizer.handle_chinese_chars =
      settings.tokenize_chinese_chars ?? normalizer.handle_chinese_chars;
  }
  // RoBERTa's sub-tokens hold the space before a word, and our words come without it.
  if (definition.pre_tokenizer?.type === "ByteLevel")
    definition.pre_tokenizer.add_prefix_space = true;

  const { Tokenizer } = (await import("@huggingface/tokenizers")) as unknown as Tokenizers;
  let tokenizer: InstanceType<typeof Tokenizer>;
  try {
    tokenizer = new Tokenizer(definition, {});
  } catch (error) {
    throw new InputError(`${path}: this tokenizer cannot be run (${(error as Error).message})`);
  }
  function idOf(named: string | null | undefined, usual: string[]): number {
    const spellings = named ? [named] : usual;
    const id = spellings.map((token) => tokenizer.token_to_id(token)).find(Number.isInteger);
    if (id === undefined)
      throw new InputError(`${path}: the special token ${spellings.join(" or ")} is missing`);
    return id;
  }
  return {
    path,
    first: idOf(settings.cls_token, ["[CLS]", "<s>"]),
    last: idOf(settings.sep_token, ["[SEP]", "</s>"]),
    unknown: idOf(settings.unk_token, ["[UNK]", "<unk>"]),
    cut: (word) => tokenizer.encode(mended(word, normalizer), { add_special_tokens: false }).ids,
  };
}
