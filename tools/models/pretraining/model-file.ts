import { gzipSync } from "node:zlib";
import { z } from "zod";
import { InputError, requireFinite } from "../../../lib/errors.js";
import {
  type Model,
  type ModelKind,
  type ModelShape,
  modelShapes,
} from "../../../lib/tagging/pretrained/model-shapes.js";
import { pathOf } from "../../io/datasets/open.js";
import { readStored } from "../../io/files/read.js";
import { writeAtomic } from "../../io/files/write.js";
import { type Format, storedText } from "../../io/formats/json.js";

const schema = z.object({
  shape: z.discriminatedUnion("kind", [modelShapes.flair, modelShapes.elmo, modelShapes.ls]),
  history: z.array(z.object({ tokens: z.number(), perplexity: z.number() })),
  step: z.number().positive(),
  /** Whole multiples of `step`. */
  weights: z.array(z.number()),
});
const modelFile: Format<z.infer<typeof schema>> = {
  format: "namesphere-model",
  version: 1,
  what: "a pretrained model",
  schema,
};

/** Writes a model as gzipped JSON. Rounding its weights makes it a third of their size. */
export async function saveModel(path: string, { shape, history, weights }: Model): Promise<void> {
  requireFinite(`${path}: not written, since the model's weights`, weights);
  const step = shape.kind === "ls" ? 1 / 32 : 1 / 256;
  const rounded = Array.from(weights, (weight) => Math.round(weight / step));
  await writeAtomic(
    path,
    gzipSync(storedText(modelFile, { shape, history, step, weights: rounded }), { level: 9 }),
  );
}

/** Opens a file from `pretrain`, or by default the English model of this kind. */
export async function openModel<Kind extends ModelKind>(
  kind: Kind,
  source: string = kind,
): Promise<Model<Kind>> {
  const { shape, history, step, weights } = await readStored(await pathOf(source), modelFile);
  if (shape.kind !== kind)
    throw new InputError(`${source}: this is a model for ${shape.kind}, not for ${kind}`);
  return {
    shape: shape as ModelShape<Kind>,
    history,
    weights: new Float32Array(weights).map((weight) => weight * step),
  };
}
