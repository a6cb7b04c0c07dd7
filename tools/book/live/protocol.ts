// What a live page and its worker ask of each other, through Comlink.
import type { Output } from "../notebook.js";
import type { Controls, Values } from "../show/controls.js";
import type { Acceptance, DropKind, LiveManifest } from "./format.js";

/** Why a cell or a drawing failed. */
export interface Fault {
  name: string;
  message: string;
  /** The line of the running cell, from 1. */
  line?: number;
  /**
   * The code is not at fault: it needs Node, or data that this page lacks, or a variable of such a
   * cell. The message says why. Keep the stored output, and go on to the next cell.
   */
  unavailable?: boolean;
}

/** A file that the reader gave. In a folder, `path` is relative to that folder. */
export interface DroppedFile {
  path: string;
  content: Blob;
}

/** One file, or the files of a tagger's folder. Cells open it by `name`. */
export interface Drop {
  name: string;
  files: DroppedFile[];
  /** Without this, its kind is told from its content. */
  as?: DropKind;
}

/** All that a panel of controls shows, and the values that it was drawn for. */
export interface Drawing {
  values: Values;
  outputs: Output[];
  fault?: Fault;
}

/** Call `start` first. Runs, drawings and drops are then done one at a time, in order. */
export interface WorkerApi {
  start: (manifest: LiveManifest) => void;
  /** `cell` is any id. A cell that runs again loses its earlier panels. */
  run: (cell: string, source: string) => Promise<{ fault?: Fault }>;
  /** Answered by `showDrawing`. */
  redraw: (panel: number, values: Values) => Promise<void>;
  /** Gives what the file holds, or why it is refused. */
  drop: (drop: Drop) => Promise<Acceptance | string>;
}

export interface PageApi {
  chunkText: (name: string) => Promise<string>;
  showOutput: (cell: string, output: Output) => void;
  /** A panel of controls takes its place among the cell's outputs. Its first drawing follows. */
  showPanel: (cell: string, panel: number, inputs: Controls) => void;
  showDrawing: (panel: number, drawing: Drawing) => void;
}
