// Checks in a real browser that the site and JupyterLab show their plots. It needs Chromium and
// Jupyter on the PATH and a site in `site/`, so `.ci/run` starts it and `npm test` does not.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { packagePath } from "../../lib/io/paths.js";
import { cli, folder } from "../support.js";

const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (name) => `--disable-${name}`,
);
const browser = chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: [...quiet, "--no-first-run"],
});
after(async () => (await browser).close());

test("every page, and an exported one, draws its plots from file://", async () => {
  cli("export", packagePath("site", "00-tour.ipynb"), "--out", "alone.html");
  const pages = readdirSync(packagePath("site")).filter((name) => /^\d.*\.html$/.test(name));
  for (const path of [
    ...pages.map((name) => packagePath("site", name)),
    join(folder, "alone.html"),
  ]) {
    const page = await (await browser).newPage({ offline: true });
    const faults: string[] = [];
    page
      .on("pageerror", ({ message }) => faults.push(message))
      .on("requestfailed", (request) => faults.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    await page.waitForSelector(".js-plotly-plot .main-svg");
    assert.equal(await page.locator(".katex-error").count(), 0, path);
    assert.deepEqual(faults, [], path);
    if (path.endsWith("alone.html")) {
      await page.locator(".js-plotly-plot .point").first().hover({ force: true });
      await page.waitForSelector(".hovertext");
    }
    await page.close();
  }
});

test("JupyterLab runs the tour and shows its plot", { timeout: 240_000 }, async (t) => {
  // A copy inside the package, so that the cells find it and Jupyter's autosave harms nothing.
  const home = packagePath(".jupyter", "check");
  cpSync(packagePath("notebooks", "00-tour.ts"), join(home, "notebooks", "00-tour.ts"));
  const token = randomUUID();
  const flags = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    `--IdentityProvider.token=${token}`,
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  const lab = spawn(process.execPath, [packagePath("dist/lib/cli/main.js"), "lab", ...flags], {
    cwd: home,
  });
  t.after(() => lab.kill());
  const address = await new Promise<string>((resolve, reject) => {
    let log = "";
    lab.on("close", () => reject(new Error(log)));
    lab.stderr.on("data", (text: Buffer) => {
      const found = /http:\/\/127\.0\.0\.1:\d+/.exec((log += text.toString()));
      if (found) resolve(found[0]);
    });
  });
  const page = await (await browser).newPage({ viewport: { width: 1200, height: 9000 } });
  page.setDefaultTimeout(180_000);
  await page.goto(`${address}/lab/tree/00-tour.ipynb?reset&token=${token}`);
  await page.getByText("TypeScript | Idle").waitFor();
  assert.equal(await page.locator(".jp-OutputArea img").count(), 0);
  await page.evaluate('void window.jupyterapp.commands.execute("notebook:run-all-cells")');
  // The last cell lists the notebooks of this folder.
  await page.locator(".jp-OutputArea").getByRole("link", { name: "A tour" }).waitFor();
  assert.ok(
    (await page
      .locator(".jp-OutputArea img")
      .first()
      .evaluate((image: HTMLImageElement) => image.naturalWidth)) > 500,
  );
  assert.equal(await page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count(), 0);
});
