import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { deserialize, serialize } from "node:v8";
import { warn } from "../../../lib/host.js";
import type { Checkpoint } from "../../../lib/tagging/resources.js";
import { piecesOf, verified, withChecksum } from "../../io/files/floats.js";
import { requireWritable, writeAtomic } from "../../io/files/write.js";

interface State<Entry> {
  key: string;
  history: Entry[];
  steps: number;
  arrays: Float32Array[];
}

function keyOf(inputs: unknown): string {
  const hash = createHash("sha256");
  const text = JSON.stringify(inputs, (_, value: unknown) =>
    ArrayBuffer.isView(value) ? piecesOf(value).forEach((piece) => hash.update(piece)) : value,
  );
  return hash.update(text).digest("hex");
}

async function readState<Entry>(path: string): Promise<State<Entry> | undefined> {
  if (!existsSync(path)) return undefined;
  const state = await readFile(path)
    .then(verified)
    .then((bytes) => bytes && (deserialize(bytes) as State<Entry>))
    .catch(() => undefined);
  if (!state) warn(`${path} is damaged, or from another version, so training starts afresh`);
  return state;
}

/**
 * The state of a training run between epochs. If `path` holds that of a run with the same `inputs`,
 * `arrays` are filled from it. A checkpoint is no stored format: any other, and
 * a damaged one, is passed over.
 */
export async function openCheckpoint<Entry>(
  path: string | undefined,
  inputs: unknown,
  arrays: Float32Array[],
): Promise<Checkpoint<Entry>> {
  if (path === undefined) return { history: [], steps: 0, save: () => Promise.resolve() };
  const key = keyOf(inputs);
  await requireWritable(path);
  const found = await readState<Entry>(path);
  const state = found?.key === key ? found : undefined;
  if (found && !state)
    warn(`${path} is from a run with other data or settings, so training starts afresh`);
  state?.arrays.forEach((values, i) => arrays[i].set(values));
  const { history = [], steps = 0 } = state ?? {};
  const save = (now: number): Promise<void> => {
    const copies = arrays.map((values) => values.slice());
    const saved: State<Entry> = { key, history, steps: now, arrays: copies };
    return writeAtomic(path, withChecksum(serialize(saved)));
  };
  return { history, steps, save };
}
