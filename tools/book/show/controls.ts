import { InputError, quote } from "../../../lib/errors.js";
import { type Html, markup } from "../../io/formats/html.js";
import type { Bundle } from "../notebook.js";
import { formatNumber } from "./numbers.js";
import { display, richOutput } from "./session.js";

/** A slider, a choice or a text box, with its starting `value`. Without a `label`, its key is shown. */
export type Control = { label?: string } & (
  | { value: number; min: number; max: number; step: number }
  | { value: string; choices: readonly string[] }
  | { value: string; lines?: number }
);

/** The value of each control, under its key. */
export type ControlValues<Inputs extends Record<string, Control>> = {
  [Key in keyof Inputs]: Inputs[Key]["value"] extends number ? number : string;
};

export type Controls = Record<string, Control>;
export type Values = Record<string, number | string>;
export type Draw = (values: Values) => unknown;

/** Only a live page has this. It shows the controls, and draws at once and at each change. */
export const workingControls: {
  show?: (inputs: Controls, values: Values, draw: Draw) => Promise<void>;
} = {};

/** Controls as an output that only states their values. */
export function controlsAtRest(
  inputs: Controls,
  textOf: (control: Control, key: string) => string,
  note: Html | "" = "",
): Bundle {
  const states = Object.entries(inputs).map(([key, input]) => [
    input.label ?? key,
    textOf(input, key),
  ]);
  const lines = states.map(([label, text]) => markup`${label}: <strong>${text}</strong><br>`);
  const plain = states.map((state) => state.join(": ")).join("\n");
  return richOutput(markup`<p class="controls-at-rest">${lines}${note}</p>`, plain);
}

function requireSound(key: string, input: Control): void {
  const fits =
    "min" in input
      ? input.min <= input.value && input.value <= input.max && input.step > 0
      : !("choices" in input) || input.choices.includes(input.value);
  if (!fits) throw new InputError(`the control ${quote(key)} cannot take its own starting value`);
}

/**
 * Gives a cell sliders, choices and text boxes. On a live page, what `draw` shows is replaced whenever
 * one of them changes. Elsewhere it is shown once, for the starting values.
 */
export async function controls<Inputs extends Record<string, Control>>(
  inputs: Inputs,
  draw: (values: ControlValues<Inputs>) => unknown,
): Promise<void> {
  const entries = Object.entries(inputs);
  for (const [key, input] of entries) requireSound(key, input);
  const values = Object.fromEntries(entries.map(([key, { value }]) => [key, value]));
  if (workingControls.show) return workingControls.show(inputs, values, draw as Draw);
  const note = markup`<small>On a live page, you can change ${entries.length > 1 ? "these" : "this"}.</small>`;
  display(
    controlsAtRest(
      inputs,
      ({ value }) => (typeof value === "number" ? formatNumber(value) : value),
      note,
    ),
  );
  await (draw as Draw)(values);
}
