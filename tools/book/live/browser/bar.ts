// The bar at the bottom of a live page: what is going on, and the commands.
import { markup } from "../../../io/formats/html.js";
import { button, elementOf, find } from "../../site/browser/dom.js";

const bar = elementOf(markup`<section class="live-bar" aria-label="Live page">
<progress aria-label="Cells run" hidden></progress>
<p class="unsaved" role="alert" hidden>This browser will not keep your notes and edits. Download them before you leave.</p>
<p role="status"></p><div class="commands"></div></section>`);
const status = find(bar, "[role=status]");

/** The first command is the main one, and the second is Stop. */
export function showBar(commands: Record<string, () => unknown>): void {
  for (const [i, [label, action]] of Object.entries(commands).entries())
    find(bar, ".commands").append(button(label, action, ["primary", "stop"].at(i)));
  setStoppable(false);
  document.body.append(bar);
}

export const say = (...content: (Node | string)[]): void => status.replaceChildren(...content);

/** Shows the share of the cells that have run, or with none hides it. */
export function setProgress(share?: number): void {
  const hidden = share === undefined;
  Object.assign(find(bar, "progress"), { value: share ?? 0, hidden });
  // A screen reader then waits for the outcome, and does not read out every cell.
  status.ariaBusy = hidden ? null : "true";
}

export function setStoppable(isStoppable: boolean): void {
  find(bar, ".stop").ariaDisabled = String(!isStoppable);
}

export function setUnsaved(isUnsaved: boolean): void {
  find(bar, ".unsaved").hidden = !isUnsaved;
  window.onbeforeunload = isUnsaved ? (event) => event.preventDefault() : null;
}
