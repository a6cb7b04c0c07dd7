import { availableParallelism } from "node:os";
import { bioText } from "../../lib/text/tags.js";
import { openCorpus, withFourTypes, wordTypes } from "../../tools/index.js";
import { parallelText } from "../lib/projection/texts.js";
import { file } from "../support.js";
import { command, fastest, job, type Line, peer } from "./measure.js";

/** One repeat of Table 1's first row. We use one core; a peer gets its better of one and all. */
export async function* network(): AsyncGenerator<Line> {
  const sides = ["ewondo/corpus-en.txt", "ewondo/corpus-ewo.txt"];
  const words = (await Promise.all(sides.map(openCorpus))).map(withFourTypes).map(wordTypes);
  const data = file("words.json", JSON.stringify(words));
  const ours = job("network", ...sides);
  for (const [name, module] of [
    ["Keras", "keras"],
    ["PyTorch", "torch"],
  ]) {
    const measure = fastest(
      ...[1, availableParallelism()].map((threads) =>
        peer(module, threads, `${module}_network`, data),
      ),
    );
    yield { task: "the Ewondo network", ours, peer: { name, measure } };
  }
}

/** Made-up verses of a Bible's length and vocabulary. */
export function* project(): Generator<Line> {
  for (const size of [3100, 31_000]) {
    const [source, target] = parallelText(size, 16_000, 18).map((side, i) =>
      file(`side${i}`, side.map(bioText).join("")),
    );
    yield {
      task: `project, ${size} pairs`,
      ours: command("project", "--source", source, "--target", target),
    };
  }
}
