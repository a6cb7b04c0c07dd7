// A multilingual encoder's state for each word, standardised and held in bytes.
import { count, InputError } from "../../../lib/errors.js";
import type { FeatureColumns } from "../../../lib/tagging/feature.js";
import {
  type EncoderSpec,
  type Encoder,
  STEPS_PER_DEVIATION,
} from "../../../lib/tagging/linear/encoder.js";
import { withoutAccents } from "../../../lib/tagging/linear/word-form.js";
import type { Tokens } from "../../../lib/text/corpus.js";
import type { HubOptions } from "../hub/hub.js";
import { identifyModel } from "../transformers/config.js";
import { openTransformer, type Transformer } from "../transformers/transformer.js";
import { cachedRows } from "./feature-cache.js";

export interface StateOptions extends HubOptions {
  threads?: number;
}

/** Sentences in one call of the encoder, and so between two saves to the cache. */
const CHUNK = 1000;
/** The sentences on which states are standardised. */
export const MEASURED = 300;
const READING = { state: "last", precision: "int8" } as const;

/** Encoders have seen few tone marks: they cut "Ògùn" into shreds, and know "Ogun". */
function asEncoderKnows(word: string): string {
  const marks = word.normalize("NFD").match(/[\u0300-\u036f]/g) ?? [];
  return marks.length > 1 ? withoutAccents(word) : word;
}

export class WordStates implements Encoder {
  private loaded: { transformer?: Promise<Transformer> } = {};
  private follower?: WordStates;
  /** The states of the sentences that a leader has read, for as long as those very arrays live. */
  private readonly handed = new WeakMap<Tokens, Int8Array>();

  /** The model is loaded only when the cache lacks a sentence. */
  constructor(
    readonly spec: EncoderSpec,
    private readonly options: StateOptions = {},
  ) {}

  /** Opens an encoder, and measures its states on the first sentences of a text. */
  static async fit(
    source: string,
    text: readonly Tokens[],
    options: StateOptions & Partial<Pick<EncoderSpec, "layers" | "pooling">>,
  ): Promise<WordStates> {
    const { name, fingerprint, width, layers } = await identifyModel(source, options);
    const means = new Array<number>(width).fill(0);
    const deviations = new Array<number>(width).fill(0);
    // The top third of an encoder serves its own training task, and differs most between languages.
    const { layers: lower = Math.ceil((2 * layers) / 3), pooling } = options;
    const spec = { model: name, fingerprint, layers: lower, pooling, means, deviations };
    const states = new WordStates(spec, options);
    const sample = text.slice(0, MEASURED);
    const words = sample.flat().length;
    for (const rows of await cachedRows(states.feature(), sample)) {
      for (let at = 0; at < rows.length; at++) {
        means[at % width] += rows[at] / words;
        deviations[at % width] += rows[at] ** 2 / words;
      }
    }
    for (let j = 0; j < width; j++)
      deviations[j] = Math.sqrt(Math.max(1e-8, deviations[j] - means[j] ** 2));
    return states;
  }

  get size(): number {
    return this.spec.means.length;
  }

  private async load(): Promise<Transformer> {
    const { model, layers, pooling, fingerprint } = this.spec;
    if ((await identifyModel(model, this.options)).fingerprint !== fingerprint)
      throw new InputError(`${model}: these are not the weights that the tagger learned on`);
    return openTransformer(model, { ...this.options, layers, pooling, ...READING });
  }

  /** It names all that the states depend on before they are standardised. */
  private get key(): string {
    const { fingerprint, layers, pooling = "first" } = this.spec;
    return ["states", fingerprint, layers, pooling, ...Object.values(READING)].join("-");
  }

  follow(leader?: Encoder): void {
    if (!(leader instanceof WordStates) || leader.key !== this.key) return;
    this.loaded = leader.loaded;
    leader.follower = this;
  }

  private feature(): FeatureColumns {
    return {
      size: this.size,
      cacheKey: { name: this.key, transformer: this.spec.model },
      of: async (sentences) => {
        const transformer = await (this.loaded.transformer ??= this.load());
        return transformer.states(sentences.map((tokens) => tokens.map(asEncoderKnows)));
      },
    };
  }

  private inBytes(rows: Float32Array): Int8Array {
    const means = Float64Array.from(this.spec.means);
    const scales = Float64Array.from(this.spec.deviations, (size) => STEPS_PER_DEVIATION / size);
    // This array rounds and clamps by itself, from 0 to 255.
    const bytes = new Uint8ClampedArray(rows.length);
    for (let first = 0; first < rows.length; first += means.length) {
      for (let j = 0; j < means.length; j++)
        bytes[first + j] = (rows[first + j] - means[j]) * scales[j] + 128;
    }
    const signed = new Int8Array(bytes.buffer);
    for (let at = 0; at < signed.length; at++) signed[at] ^= 128;
    return signed;
  }

  async of(sentences: readonly Tokens[], cached: boolean): Promise<Int8Array[]> {
    const feature = this.feature();
    const { follower } = this;
    const handed = sentences.map((tokens) => this.handed.get(tokens));
    const missing = sentences.filter((_, s) => !handed[s]);
    const computed: Int8Array[] = [];
    for (let first = 0; first < missing.length; first += CHUNK) {
      this.options.onProgress?.(`encoding: ${count(first)} of ${count(missing.length)} sentences`);
      const chunk = missing.slice(first, first + CHUNK);
      (await (cached ? cachedRows(feature, chunk) : feature.of(chunk))).forEach((rows, s) => {
        computed.push(this.inBytes(rows));
        follower?.handed.set(chunk[s], follower.inBytes(rows));
      });
    }
    let next = 0;
    return handed.map((states) => states ?? computed[next++]);
  }

  async close(): Promise<void> {
    const transformer = await this.loaded.transformer?.catch(() => undefined);
    this.loaded.transformer = undefined;
    await transformer?.close();
  }
}
