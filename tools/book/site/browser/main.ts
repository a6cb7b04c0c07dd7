// The script of every page of the site, and of an exported page.
import type { Figure } from "../../show/figure.js";
import { connectDownloads } from "./downloads.js";
import { FigureView } from "./figure.js";
import {
  applyChoices,
  connectSearch,
  connectSwitches,
  followReader,
  watchScrollers,
} from "./frame.js";
import { connectLiveButtons } from "./live-buttons.js";

// Before anything is painted, so that a dark page does not flash.
applyChoices();

document.addEventListener("DOMContentLoaded", () => {
  connectSwitches();
  connectSearch();
  connectDownloads();
  followReader();
  watchScrollers(document.body);
  connectLiveButtons();
  for (const element of Array.from(document.querySelectorAll<HTMLElement>("figure.plot"))) {
    const json = element.querySelector("script")?.text;
    if (json) new FigureView(element, JSON.parse(json) as Figure);
  }
});
