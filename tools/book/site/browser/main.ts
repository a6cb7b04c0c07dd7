// The script of every page of the site, and of an exported page.
import type { Figure } from "../../show/figure.js";
import { connectDownloads } from "./downloads.js";
import { FigureView } from "./figure.js";
import * as frame from "./frame.js";
import { connectLiveButtons } from "./live-buttons.js";

// Before anything is painted, so that a dark page does not flash.
frame.applyChoices();

document.addEventListener("DOMContentLoaded", () => {
  frame.connectSwitches();
  frame.connectSearch();
  connectDownloads();
  frame.followReader();
  frame.watchScrollers(document.body);
  connectLiveButtons();
  for (const element of Array.from(document.querySelectorAll<HTMLElement>("figure.plot"))) {
    const json = element.querySelector("script")?.text;
    if (json) new FigureView(element, JSON.parse(json) as Figure);
  }
});
