// The links to a table's or a figure's files. From `file://` a browser would leave the page to show
// such a file, so its bytes come from a script. A PNG is drawn from the SVG here, large enough for print.
import { PRINT_SCALE } from "../../show/figure.js";
import { bitmapUrl, create, runScript, saveFile } from "./dom.js";

const globals = window as { namesphereFiles?: Record<string, string> };

async function dataUrlOf({ href, download }: HTMLAnchorElement): Promise<string> {
  if (href.startsWith("data:")) return href;
  if (!globals.namesphereFiles)
    await runScript(href.replace(/-(table|figure)-\d+\.\w+$/, "-files.js"));
  const url = globals.namesphereFiles?.[download];
  if (!url) throw new Error(`${download} is not among the page's files`);
  return url;
}

function blobOf(dataUrl: string): Blob {
  const [header, base64] = dataUrl.split(",");
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  return new Blob([bytes], { type: header.replace(/^data:|;base64$/g, "") });
}

async function save(link: HTMLAnchorElement): Promise<void> {
  const svg = link.parentElement?.querySelector<HTMLAnchorElement>('[download$=".svg"]');
  const isRedrawn = svg && link.download.endsWith(".png");
  const url = isRedrawn
    ? await bitmapUrl(await dataUrlOf(svg), PRINT_SCALE)
    : await dataUrlOf(link);
  saveFile(link.download, blobOf(url));
}

export function connectDownloads(): void {
  document.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>(".files a[download]");
    if (!link) return;
    event.preventDefault();
    save(link).catch((error: unknown) =>
      link.after(create("span", { role: "alert" }, String(error))),
    );
  });
}
