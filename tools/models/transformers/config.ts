// What a model is, from its config.json. What we cannot run is refused before weights are fetched.
import { createHash } from "node:crypto";
import { isAbsolute } from "node:path";
import { z } from "zod";
import { InputError } from "../../../lib/errors.js";
import { hashFile, readJson } from "../../io/files/read.js";
import { type HubOptions, type ModelFiles, openModelFiles, SETTINGS, WEIGHTS } from "../hub/hub.js";

const size = z.int().positive();
const width = size.multipleOf(4);
const gelu = z.literal("gelu", 'only "gelu" is supported').default("gelu");
const shared = z.object({
  max_position_embeddings: size.min(8),
  position_embedding_type: z.literal("absolute", 'only "absolute" is supported').optional(),
  is_decoder: z.literal(false, "a decoder is not supported").optional(),
  quantization_config: z.null("quantised weights are not supported").optional(),
  architectures: z.array(z.string()).nullish(),
  id2label: z.partialRecord(z.string(), z.string()).nullish(),
});
const bertSchema = shared.extend({
  model_type: z.enum(["bert", "roberta", "xlm-roberta"]),
  hidden_act: gelu,
  hidden_size: width,
  intermediate_size: width,
  num_attention_heads: size,
  num_hidden_layers: size,
  layer_norm_eps: z.number().positive().default(1e-12),
  pad_token_id: z.int().nonnegative().nullish(),
});
const distilbertSchema = shared.extend({
  model_type: z.literal("distilbert"),
  activation: gelu,
  dim: width,
  hidden_dim: width,
  n_heads: size,
  n_layers: size,
});
const schema = z
  .discriminatedUnion(
    "model_type",
    [bertSchema, distilbertSchema],
    'only "bert", "distilbert", "roberta" and "xlm-roberta" are supported',
  )
  .transform((config) => {
    const distilled = config.model_type === "distilbert";
    return {
      distilled,
      width: distilled ? config.dim : config.hidden_size,
      /** The width inside a feed-forward block. */
      innerWidth: distilled ? config.hidden_dim : config.intermediate_size,
      heads: distilled ? config.n_heads : config.num_attention_heads,
      layers: distilled ? config.n_layers : config.num_hidden_layers,
      epsilon: distilled ? 1e-12 : config.layer_norm_eps,
      /** The rows of the table of positions. RoBERTa uses them from just after the padding's id. */
      positions: config.max_position_embeddings,
      firstPosition: distilled || config.model_type === "bert" ? 0 : (config.pad_token_id ?? 1) + 1,
      architectures: config.architectures ?? [],
      labels: config.id2label ?? {},
    };
  });

export type Config = z.infer<typeof schema> & { files: ModelFiles };

/** Takes a folder, or a model of Hugging Face by its name. */
export async function openConfig(source: string, options: HubOptions): Promise<Config> {
  const files = await openModelFiles(source, options);
  const path = await files.get("config.json");
  const parsed = schema.safeParse(await readJson(path, "a model's settings", z.looseObject({})));
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new InputError(
      `${path}: this model cannot be run (${issue.path.join(".")}: ${issue.message})`,
    );
  }
  const { heads, width, positions, firstPosition } = parsed.data;
  if (width % heads !== 0)
    throw new InputError(`${path}: ${heads} heads cannot share a width of ${width}`);
  if (positions - firstPosition < 6)
    throw new InputError(`${path}: pad_token_id leaves too few positions`);
  return { ...parsed.data, files };
}

/** Makes sure that a model is at hand, without loading it. The fingerprint follows its weights. */
export async function identifyModel(
  source: string,
  options: HubOptions,
): Promise<Config & { name: string; fingerprint: string }> {
  const config = await openConfig(source, options);
  const { name, find, get } = config.files;
  for (const file of SETTINGS) await find(file);
  const weights = await get(WEIGHTS);
  const hash = isAbsolute(name)
    ? await hashFile(weights)
    : createHash("sha256").update(name).digest("hex");
  return { ...config, name, fingerprint: hash.slice(0, 16) };
}
