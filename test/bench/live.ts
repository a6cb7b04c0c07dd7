// Live pages in Chromium, from file://. `npm start` must have written `site/`.
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser, Locator } from "playwright-core";
import { readIpynb } from "../../tools/book/files/ipynb.js";
import { launchChromium } from "../browser/chromium.js";
import { fileUrl, Reader, sitePath } from "../browser/live-support.js";
import { cli, file, folder } from "../support.js";
import { type Line, took } from "./measure.js";

/** Each job is one cell, for both a chapter's page and Node. It prints its best time of three. */
const JOBS = [
  {
    task: "fitting spheres to 50,000 words",
    chapter: "1.2",
    setup: `const vectors = await ours.openVectors("glove", { limit: 50_000 });
      const names = await ours.openNames("wordnet");`,
    work: "ours.fitSpheres(vectors, names)",
  },
  {
    task: "tagging 12,000 words",
    chapter: "4.1",
    setup: `const tagger = await ours.openTagger("english");
      const tokens = "Ada Lovelace wrote to the Royal Society in London last week .".split(" ");
      const text = ours.range(1000).map((i) => ({ tokens: [...tokens.slice(0, -1), String(i)] }));`,
    work: "await tagger.tag(text)",
  },
].map(({ task, chapter, setup, work }) => ({
  task,
  chapter,
  source: `import * as ours from "namesphere";
    { ${setup}
      let best = Infinity;
      for (let i = 0; i < 3; i++) {
        const started = Date.now();
        ${work};
        best = Math.min(best, Date.now() - started);
      }
      console.log("milliseconds", best); }`,
}));

const secondsIn = (text: string) => Number(/milliseconds (\d+)/.exec(text)?.[1]) / 1000;

async function inNode(source: string): Promise<number> {
  const { status, stderr } = cli("run", file("job.ts", `// %%\n${source}\n`), "--threads", "1");
  if (status !== 0) throw new Error(stderr);
  const { cells } = await readIpynb(join(folder, "site", "job.ipynb"));
  return secondsIn(JSON.stringify(cells[0].outputs));
}

/** The seconds from a slider's move until the frame that shows its result, at 20 places, in order. */
function sliderTimes(field: Locator): Promise<number[]> {
  return field.evaluate(async (element) => {
    const slider = element.querySelector("input") as HTMLInputElement;
    const panel = element.closest(".live-panel") as HTMLElement;
    slider.scrollIntoView({ behavior: "instant" });
    const times: number[] = [];
    for (let step = 1; step <= 20; step++) {
      const started = performance.now();
      slider.valueAsNumber = +slider.min + (step / 20) * (+slider.max - +slider.min);
      slider.dispatchEvent(new Event("input"));
      while (panel.ariaBusy) await new Promise((resolve) => setTimeout(resolve));
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      times.push((performance.now() - started) / 1000);
    }
    return times.sort((a, b) => a - b);
  });
}

async function* chapter(browser: Browser, number: string): AsyncGenerator<Line> {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const reader = new Reader(page);
  const loaded = new Set<string>();
  page.setDefaultTimeout(120_000);
  page.on("request", (request) => loaded.add(request.url()));
  await page.goto(fileUrl(sitePath(number)));
  const started = performance.now();
  await reader.runLive();
  await page.locator("figure.plot").first().scrollIntoViewIfNeeded();
  await page.waitForSelector(".js-plotly-plot .main-svg");
  const seconds = (performance.now() - started) / 1000;
  const files = [...loaded].filter((url) => url.startsWith("file:"));
  const bytes = files.reduce((sum, url) => sum + statSync(fileURLToPath(url)).size, 0);
  yield {
    task: `${number} live, from top to bottom`,
    ours: took(seconds, bytes / 1e6),
    remark: `MB loaded, with the page${number === "00" ? "; targets 5 s and 15 MB" : ""}`,
  };
  for (const field of await page.locator(".field:has([type=range])").all()) {
    const label = await field.locator("label").innerText();
    const times = await sliderTimes(field);
    yield {
      task: `  its slider "${label}"`,
      ours: took(times[10]),
      remark: `the median; at worst ${times[19].toFixed(2)}; target 0.10`,
    };
  }
  for (const { task, source } of JOBS.filter((job) => job.chapter === number)) {
    const cell = await reader.add("Code", page.locator("#cell-1"), source);
    const ours = took(secondsIn(await cell.locator(".printed").innerText()));
    const peer = { name: "Node, one thread", measure: took(await inNode(source)) };
    yield { task: `  ${task}`, ours, peer, remark: "target 0.5×" };
  }
  await page.close();
}

export async function* live(): AsyncGenerator<Line> {
  const browser = await launchChromium();
  try {
    for (const number of ["00", "1.2", "2.1", "3.2", "4.1"]) yield* chapter(browser, number);
  } finally {
    await browser.close();
  }
}
