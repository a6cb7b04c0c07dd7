// A real Chromium and a real JupyterLab, both from the PATH.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { after } from "node:test";
import type { Page } from "playwright-core";
import { packagePath } from "../../tools/io/files/paths.js";
import { folder } from "../support.js";
import { launchChromium } from "./chromium.js";

export const browser = launchChromium();
after(async () => (await browser).close());

export interface Lab {
  /** Opens a notebook in a new window, and waits for its kernel. */
  open: (name: string) => Promise<Page>;
  close: () => Promise<void>;
}

/** Starts `namesphere lab` in a folder, on loopback, with settings of its own. */
export async function startLab(cwd: string): Promise<Lab> {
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
  const settings = join(folder, "jupyter");
  const lab = spawn(process.execPath, [packagePath("dist/tools/cli/main.js"), "lab", ...flags], {
    cwd,
    env: { ...process.env, JUPYTER_CONFIG_DIR: settings, JUPYTER_DATA_DIR: settings },
  });
  const closed = once(lab, "close");
  let log = "";
  const address = await new Promise<string>((resolve, reject) => {
    void closed.then(() => reject(new Error(log)));
    lab.stderr.on("data", (text: Buffer) => {
      const found = /http:\/\/127\.0\.0\.1:\d+/.exec((log += text.toString()));
      if (found) resolve(found[0]);
    });
  });
  return {
    async open(name) {
      const page = await (await browser).newPage({ viewport: { width: 1200, height: 9000 } });
      page.setDefaultTimeout(120_000);
      await page.goto(`${address}/lab/tree/${name}?reset&token=${token}`);
      await page.getByText("TypeScript | Idle").waitFor();
      return page;
    },
    async close() {
      lab.kill();
      await closed;
    },
  };
}

/** Starts one of JupyterLab's commands, as its menus do. */
export async function command(page: Page, name: string): Promise<void> {
  await page.evaluate(`void window.jupyterapp.commands.execute(${JSON.stringify(name)})`);
}
