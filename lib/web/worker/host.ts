// Gives the core what a page's worker has.
import { type Host, host } from "../../core/host.js";
import { loadTfjs } from "./libraries.js";

Object.assign(host, {
  warn: (message) => console.error(`warning: ${message}`),
  tfjs: loadTfjs,
} satisfies Partial<Host>);
