import { basename } from "node:path";
import { collectionIn } from "../files/collection.js";
import { headingOf } from "../files/ipynb.js";
import { readPair } from "../files/sync.js";
import { display } from "./session.js";

/** Lists the notebooks of the working folder, each with its title and its question. */
export async function contents(): Promise<void> {
  const lines: string[] = [];
  for (const stem of await collectionIn(".")) {
    const name = basename(stem);
    // A neighbour that is being edited must not stop this notebook.
    const pair = await readPair(stem).catch(() => undefined);
    const { title = name, question = "" } = pair ? headingOf(pair.notebook) : {};
    const number = /^\d*/.exec(name)?.[0] ?? "";
    lines.push(
      `| ${number} | [${title}](${encodeURIComponent(name)}.ipynb) | ${question.replaceAll("\n", " ")} |`,
    );
  }
  const text = ["| | notebook | question |", "|---|---|---|", ...lines].join("\n");
  display({ "text/markdown": text, "text/plain": text });
}
