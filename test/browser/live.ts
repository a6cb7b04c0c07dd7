// Uses the live pages as a reader does, in Chromium. It needs a site in `site/`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, extname, join } from "node:path";
import { test, type TestContext } from "node:test";
import { readIpynb } from "../../tools/book/files/ipynb.js";
import { openPhrases, saveTagger, trainTagger } from "../../tools/index.js";
import { packagePath } from "../../tools/io/files/paths.js";
import { toyCorpus, vectors } from "../lib/tagging/toy.js";
import { cli, file, folder } from "../support.js";
import { assertAccessible } from "./accessibility.js";
import { assertSameAsNode, fileUrl, Reader, sitePath } from "./live-support.js";
import { browser } from "./support.js";

const open = async (t: TestContext, url = fileUrl(sitePath("00"))): Promise<Reader> =>
  Reader.open(t, await browser, url);

const ANIMALS = "lion tiger bear wolf horse dog cat cow sheep elephant monkey deer".split(" ");
const ANIMAL_LIST = ANIMALS.map((animal) => `${animal}\tANIMAL\n`).join("");
const MARKUP = `<img src="x" onerror="document.title = 'ran'"><script>document.title = 'ran'</script>`;

test("a reader moves a slider, edits a cell, stops a loop and resets the page", async (t) => {
  const reader = await open(t);
  const { page } = reader;
  assert.deepEqual(
    reader.requests.filter((url) => url.includes("/site/live/")),
    [],
  );
  const id = await page.locator(".cell:has(.controls-at-rest)").first().getAttribute("id");
  const sphere = page.locator(`#${id}`);
  const stored = await sphere.locator(".said").innerText();

  await t.test("a click on a control at rest gives a working one, in the same place", async () => {
    await sphere.locator(".controls-at-rest").click();
    await sphere.locator("[type=range]:focus").waitFor();
    assert.match(await reader.settled(), /^Live/);
    const box = await sphere.getByRole("slider", { name: "radius" }).boundingBox();
    assert.ok(box && box.y > 0 && box.y < 800, "the slider is in the window");
    const figure = await sphere.locator(".js-plotly-plot").elementHandle();
    await page.keyboard.press("Home");
    await sphere.getByText("Words inside: 0.").waitFor();
    assert.ok(await figure.evaluate((element) => element.isConnected));
    assert.deepEqual(await sphere.getByRole("slider").boundingBox(), box);
  });

  await t.test("what is typed in a text box stays text", async () => {
    await page.getByLabel("five names").fill("red, blue, green, <b>x</b>");
    await page.getByText("words: <b>x</b>.").waitFor();
    await page.locator(".live-panel", { hasText: "yellow" }).waitFor();
  });

  const cell = await reader.cellWith("Nearest the centre");
  await t.test("an edit runs, and the outputs below are out of date until they rerun", async () => {
    await reader.enter(cell, "say`There are ${points.length / 1000} thousand.`;");
    await cell.getByText(/There are \d+ thousand/).waitFor();
    assert.match(await reader.settled(), /Out of date/);
    assert.equal(await sphere.getAttribute("data-state"), "done");
    await assertAccessible(page);
    await reader.press(
      "Update",
      page.locator("[data-state=stale]:has(.live-notice button)").last(),
    );
    assert.match(await reader.settled(), /^Live\. Edit/);
  });

  await t.test("an error shows under its cell, with its line", async () => {
    await reader.enter(cell, "const one = 1;\nnoSuchThing(one);");
    await cell.getByText("Line 2: ReferenceError: noSuchThing is not defined").waitFor();
  });

  await t.test(
    "a cell that needs Node keeps its stored output, and says how to run it",
    async () => {
      await reader.enter(cell, 'import { readFileSync } from "node:fs";\nreadFileSync("a");');
      await cell.getByText("npm start -- 00-tour").waitFor();
      assert.match(await cell.locator(".outputs").innerText(), /^Nearest the centre/);
    },
  );

  await t.test("Stop ends an endless loop, and a slider brings the variables back", async () => {
    await reader.enter(cell, 'for (;;) console.log("again");');
    await cell.locator(".printed", { hasText: "again" }).waitFor();
    await reader.press("Stop");
    assert.match(await reader.settled(), /^Stopped\. .*variables are lost/);
    await sphere.getByRole("slider").press("End");
    await sphere.getByText(/Words inside: 11,\d{3}\./).waitFor();
  });

  await t.test("Reset brings the page back", async () => {
    await reader.press("Reset");
    await Promise.all([page.waitForEvent("load"), reader.press("Reset the page")]);
    assert.equal(await sphere.locator(".said").innerText(), stored);
    assert.equal(await page.evaluate("localStorage.length"), 0);
  });
});

test("a reader brings a file, annotates the page, and passes it on", async (t) => {
  const reader = await open(t);
  const { page } = reader;
  await reader.press("Add notes");
  const note = await reader.add("Note", page.locator("#cell-1"), `My **note**: ${MARKUP}`);

  await t.test("notes survive a reload, a removal that is undone, and a reset", async () => {
    await reader.press("Remove", note);
    await reader.press("Undo");
    await reader.press("Reset");
    await Promise.all([page.waitForEvent("load"), reader.press("Reset, and keep what I added")]);
    assert.equal(await note.locator(".note").innerText(), `My note: ${MARKUP}`);
    assert.match(await reader.settled(), /No cell has run/);
    assert.equal(page.workers().length, 0);
  });

  await t.test(
    "a bad file is refused with its line, and a good one becomes a setting",
    async () => {
      const dataTransfer = await page.evaluateHandle(() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["2 2\nlion 1 2\ntiger 1 x\n"], "bad.vec"));
        return transfer;
      });
      await page.getByRole("textbox").first().dispatchEvent("drop", { dataTransfer });
      assert.match(await page.locator(".refused").innerText(), /^bad\.vec\D+3\b/);
      await page.locator("#live-file").setInputFiles(file("animals.tsv", ANIMAL_LIST));
      await page.getByText("12 ANIMAL").waitFor();
      await assertAccessible(page);
      await reader.press("Set it and run all");
      await page.getByText(/the list has \d+ as ANIMAL/).waitFor();
      assert.match(await reader.settled(), /^Live\. Edit/);
    },
  );

  const source = `import { say as tell } from "namesphere/notebook";\ntell\`Mine: \${examples.type}. ${MARKUP}\`;`;
  const mine = await reader.add("Code", await reader.cellWith("Nearest the centre"), source);
  await mine.locator(".said").getByText("Mine: ANIMAL").waitFor();

  await t.test("the downloaded notebook runs under tslab", async () => {
    const path = await reader.download(".ipynb");
    writeFileSync(join(dirname(path), "animals.tsv"), ANIMAL_LIST);
    const { status, stderr } = cli("run", path, "--out", "rerun");
    assert.equal(status, 0, stderr);
    const { cells } = await readIpynb(join(folder, "rerun", "00-tour-annotated.ipynb"));
    assert.match(
      JSON.stringify(cells.find((cell) => cell.source === source)?.outputs),
      /Mine: ANIMAL/,
    );
    assert.match(cells[0].source, /\]\(attachment:diagrams\//);
    assert.ok(Object.values(cells[0].attachments ?? {}).some((forms) => "image/png" in forms));
    const jupyter = execFileSync("which", ["jupyter"], { encoding: "utf8" });
    execFileSync(join(dirname(jupyter), "python"), [
      "-c",
      "import nbformat, sys; nbformat.validate(nbformat.read(sys.argv[1], 4))",
      path,
    ]);
  });

  await t.test("a downloaded page holds the reader's files only if asked", async (t) => {
    const received = await open(t, fileUrl(await reader.download(".html")));
    const terms = await received.page.locator("#live-terms").innerText();
    assert.match(terms, /GloVe.*PDDL/);
    assert.doesNotMatch(terms, /animals/);
    assert.equal(await received.page.locator("[data-chunk^=file-]").count(), 0);
  });

  await t.test(
    "a received page runs nothing until asked, and then runs, and can be sent on",
    async (t) => {
      const first = await open(t, fileUrl(await reader.download(".html", { withFiles: true })));
      await first.press("Add notes");
      const received = await open(t, fileUrl(await first.download(".html", { withFiles: true })));
      const { page } = received;
      assert.equal(await page.locator(".note").innerText(), `My note: ${MARKUP}`);
      assert.match(await page.locator("#live-terms").innerText(), /animals\.tsv/);
      await page.locator("figure.plot").first().scrollIntoViewIfNeeded();
      await page.waitForSelector(".js-plotly-plot .main-svg");
      assert.deepEqual([first.page.workers(), page.workers()], [[], []]);
      await received.runLive();
      await page.locator("[data-state=done] .said").getByText("Mine: ANIMAL").waitFor();
      assert.deepEqual([await reader.page.title(), await page.title()].includes("ran"), false);
    },
  );
});

test("a reader is told if the browser will not keep their notes", async (t) => {
  const reader = await open(t);
  await reader.page.evaluate(`Storage.prototype.setItem = () => { throw new Error("full"); }; 0`);
  await reader.press("Add notes");
  await reader.add("Note", reader.page.locator("#cell-1"), "A note");
  await reader.page.getByRole("alert").getByText("will not keep your notes").waitFor();
});

test("a page names the author's file that it lacks, and runs once that is dropped in", async (t) => {
  const list = file("private.tsv", ANIMAL_LIST);
  const source = `// %%
const { openNames } = await import("namesphere");
console.log((await openNames("private.tsv")).get("ANIMAL")?.length);`;
  assert.equal(cli("run", file("01-own.ts", source), "--out", "own").status, 0);
  const reader = await open(t, fileUrl(join(folder, "own", "01-own.html")));
  await reader.press("Run live");
  await reader.page.getByText("If you have private.tsv, drop it on the page").waitFor();
  await reader.press("Your files");
  await reader.page.locator("#live-file").setInputFiles(list);
  await reader.page.getByText("12 ANIMAL").waitFor();
  await reader.press("Close");
  await reader.press("Run all");
  await reader.page.locator("[data-state=done] .printed").getByText("12").waitFor();
});

test("a page reads lists and parallel texts as Node does, and says what only Node can do", async (t) => {
  const list = file("terms.txt", '"New York"\r\n\r\n# A comment\r\nAccra\r\n');
  file("both.tsv", "en\tfr\nThe house is red.\tLa maison est rouge.\n");
  const source = `// %%
import * as ns from "namesphere";
console.log(await ns.openParallel(["both.tsv"], { language: "fr" }));`;
  assert.equal(cli("sync", file("02-own.ts", source)).status, 0);
  const args = ["02-own.ipynb", "--live", "--embed-own", "--out", "own.html"];
  const { status, stderr } = cli("export", ...args);
  assert.equal(status, 0, stderr);
  const reader = await open(t, fileUrl(join(folder, "own.html")));
  const { page } = reader;
  await reader.runLive();
  await page.locator("[data-state=done] .printed").getByText("maison").waitFor();

  await reader.press("Your files");
  await page.locator("#live-file").setInputFiles(list);
  await page.locator(".accepted").waitFor();
  await reader.press("Close");
  const printing = 'JSON.stringify(await ns.openPhrases("terms.txt"))';
  const cell = await reader.add("Code", page.locator("#cell-1"), printing);
  const printed = await cell.locator(".printed").innerText();
  assert.deepEqual(JSON.parse(printed), await openPhrases(list));

  for (const [option, cause] of [
    ['checkpoint: "state"', "a checkpoint needs Node"],
    ['features: ["flair"]', "pretrained feature needs Node"],
  ]) {
    const training = `const some = await ns.parseCorpus("Ama B-PER\\nleft O\\n");
const vectors = await ns.parseVectors("ama 1 0\\nleft 0 1\\n");
const tagger = await ns.trainTagger(some, some, { vectors, epochs: 1, ${option} });`;
    await reader.enter(cell, training);
    await cell.locator(".live-notice", { hasText: cause }).waitFor();
  }
  const later = await reader.add("Code", cell, "tagger.types");
  await later.getByText("This needs an earlier cell").waitFor();
});

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};

test("on a plain static host the tour gives Node's results, and a cell can send nothing", async (t) => {
  const asked: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    readFile(join(packagePath("site"), url)).then(
      (content) => response.writeHead(200, { "content-type": TYPES[extname(url)] }).end(content),
      () => response.writeHead(404).end(),
    );
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const host = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const reader = await open(t, `${host}/00-tour.html`);
  await reader.runLive();
  await assertSameAsNode(reader, "00");
  const cell = await reader.add(
    "Code",
    reader.page.locator("#cell-1"),
    `await fetch("${host}/sent");`,
  );
  await cell.getByText("Failed to fetch").waitFor();
  assert.ok(!asked.includes("/sent"));
});

async function tagWithOwn(reader: Reader): Promise<void> {
  const { page } = reader;
  const corpus = toyCorpus(200, 1);
  const tagger = await trainTagger(corpus.slice(20), corpus.slice(0, 20), { vectors, epochs: 3 });
  await saveTagger(join(folder, "toy"), tagger);
  const text = corpus[0].tokens.join(" ");
  const [{ spans }] = await tagger.tag(corpus.slice(0, 1));
  assert.ok(spans.length > 0);
  await reader.press("Your files");
  await page.locator("#live-folder").setInputFiles(join(folder, "toy"));
  await page.locator(".accepted").waitFor();
  await reader.press("Close");
  await page.getByLabel("tagger", { exact: true }).fill("toy");
  await page.getByLabel("text", { exact: true }).fill(text);
  const shown = page.locator(".live-panel:not([aria-busy]) td", { hasText: corpus[0].tokens[0] });
  await shown.waitFor();
  assert.deepEqual(
    (await shown.locator("sub").allInnerTexts()).map((type) => type.trim()),
    spans.map(({ type }) => type),
  );
}

for (const number of ["2.1", "3.2", "4.1"])
  test(`chapter ${number} runs live from top to bottom, with Node's results`, async (t) => {
    const reader = await open(t, fileUrl(sitePath(number)));
    await reader.runLive();
    await assertSameAsNode(reader, number);
    if (number === "4.1")
      await t.test("a dropped tagger tags a text as in Node", () => tagWithOwn(reader));
  });
