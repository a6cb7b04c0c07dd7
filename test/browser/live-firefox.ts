// The live tour in the Firefox on the PATH, which Playwright cannot drive. It needs a site in `site/`.
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { file } from "../support.js";
import { assertSameOutputs, fileUrl, sitePath } from "./live-support.js";

test("in Firefox the tour gives Node's results, its slider works, and Stop ends a loop", async (t) => {
  const browser = await launch({
    browser: "firefox",
    executablePath: execFileSync("which", ["firefox"], { encoding: "utf8" }).trim(),
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const press = (label: string) => page.locator(`button::-p-text(${label})`).click();
  const shows = (text: string) =>
    page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);
  async function enter(source: string): Promise<void> {
    await page.locator(".cm-content").click();
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type(source);
    await page.keyboard.down("Shift");
    await page.keyboard.press("Enter");
    await page.keyboard.up("Shift");
  }
  await page.goto(fileUrl(sitePath("00")));
  await press("Run live");
  await shows("Live. Edit");

  await press("Download");
  // The file is taken as the page makes it, in place of saving it.
  await page.evaluate(`window.urlOf = URL.createObjectURL;
    URL.createObjectURL = (blob) => ((window.made = blob), "#"); 0`);
  await press("Download .ipynb");
  await shows("Downloaded");
  const saved = file("tour.ipynb", String(await page.evaluate("made.text()")));
  await assertSameOutputs(saved, "00");
  await page.evaluate(`URL.createObjectURL = urlOf; document.querySelector("dialog").close()`);

  await page.focus("[type=range]");
  await page.keyboard.press("Home");
  await shows("Words inside: 0.");
  await enter("console.log(111 * 111); for (;;);");
  await shows("12321");
  await press("Stop");
  await enter("111 * 222");
  await shows("24642");
});
