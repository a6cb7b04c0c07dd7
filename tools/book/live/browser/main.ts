// The program of a live page. The page's button loads it.
import { create, keepingPlace } from "../../site/browser/dom.js";
import type { LiveGlobals, LivePage } from "../../site/browser/live-buttons.js";
import { chunkBlob, standsAlone } from "../../site/browser/live-data.js";
import { type Contents, type Entry, policy } from "../format.js";
import { Bar, offerReset } from "./bar.js";
import { offerDownloads } from "./download.js";
import { Files } from "./files.js";
import styles from "./live.css";
import { type AcceptedDrop, Runner } from "./runner.js";
import { Sheet } from "./sheet.js";
import { isChanged } from "./work.js";

/** From now on the page can load only its site's scripts. A page in one file is born like that. */
function forbidConnections(): void {
  const ownSite = "'self' file:";
  const content = policy({ scripts: ownSite, styles: ownSite });
  document.head.append(create("meta", { httpEquiv: "Content-Security-Policy", content }));
}

async function unpacked(drop: Contents["drops"][0]): Promise<AcceptedDrop> {
  const files = drop.files.map(async ({ path, chunk }) => ({
    path,
    content: await chunkBlob(chunk),
  }));
  return { ...drop, files: await Promise.all(files) };
}

function build(contents: Contents, drops: readonly AcceptedDrop[]): LivePage {
  const bar: Bar = new Bar({
    runAll: () => runner.runAll(),
    stop: () => runner.stop(),
    files: () => files.show(),
    download: () => offerDownloads(contents, sheet, runner),
    reset: () => offerReset(sheet.work, runner.drops.size, bar),
  });
  const sheet: Sheet = new Sheet(contents.notebook.cells, bar, {
    run: (view) => void runner.run(view),
    update: (view) => void runner.update(view),
  });
  const runner = new Runner(contents.manifest, () => sheet.codeViews, bar);
  for (const drop of drops) runner.drops.set(drop.name, drop);
  const files = new Files(runner, () => sheet.codeViews);
  bar.say(
    sheet.work.some(isChanged)
      ? "Your notes and edits are back. No cell has run."
      : "Add a note with “+ Note”, under any cell. No cell has run.",
  );
  return runner;
}

async function openLivePage(entry: Entry): Promise<LivePage> {
  const json = await (await chunkBlob(entry.contents)).text();
  const contents = JSON.parse(json) as Contents;
  const drops = await Promise.all(contents.drops.map(unpacked));
  if (!standsAlone()) forbidConnections();
  return keepingPlace(() => {
    document.head.append(create("style", { textContent: styles }));
    document.documentElement.classList.add("live");
    return build(contents, drops);
  });
}

Object.assign(window, { openLivePage } satisfies LiveGlobals);
