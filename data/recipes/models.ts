// Trains the models of data/models, or those named: `npm run recipe models [flair elmo ls]`.
// New models have new hashes, so the stored results that used them must be made again.
import { cachePath, packagePath } from "../../tools/io/files/paths.js";
import { saveModel } from "../../tools/models/pretraining/model-file.js";
import { pretrain } from "../../tools/models/pretraining/pretrain.js";
import { recordInManifest } from "./manifest-entry.js";

const MODELS = [
  { kind: "flair", tokens: 2_000_000 },
  { kind: "elmo", tokens: 4_000_000 },
  { kind: "ls", tokens: 20_000_000 },
] as const;

export async function make(chosen: string[]): Promise<void> {
  for (const { kind, tokens } of MODELS) {
    if (chosen.length > 0 && !chosen.includes(kind)) continue;
    const model = await pretrain(kind, ["text-en"], {
      tokens,
      checkpoint: cachePath("checkpoints", `${kind}.bin`),
      onProgress: (text) => console.error(`${kind}: ${text}`),
    });
    await saveModel(packagePath("data", "models", `${kind}.json.gz`), model);
    await recordInManifest(kind, `models/${kind}.json.gz`);
  }
}
