import { z } from "zod";
import type { DataRecord } from "../../datasets/provenance.js";
import { readJson } from "../../io/json.js";

/** One output in several forms, by MIME type. */
export type Bundle = Record<string, unknown>;

export const PLOTLY = "application/vnd.plotly.v1+json";

export type Output =
  | { output_type: "stream"; name: string; text: string }
  | { output_type: "display_data"; data: Bundle; metadata: Bundle };

export interface Cell {
  kind: "code" | "markdown" | "raw";
  source: string;
  tags: string[];
  outputs: Output[];
}

/** What a notebook's outputs came from. */
export interface RunRecord {
  size: "quick" | "full";
  backend: string;
  versions: Record<string, string>;
  seed?: number;
  data: DataRecord[];
  /** Data sets for which a sample stood in. */
  missing: string[];
}

export interface Notebook {
  cells: Cell[];
  run?: RunRecord;
  /** The fingerprint of the cells when the two forms last agreed. */
  synced?: string;
}

const text = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]);
const bundle = z.record(z.string(), z.unknown());
export const runRecord = z.object({
  size: z.enum(["quick", "full"]),
  backend: z.string(),
  versions: z.record(z.string(), z.string()),
  seed: z.number().optional(),
  data: z.array(z.object({ name: z.string(), sha256: z.string(), credit: z.string().optional() })),
  missing: z.array(z.string()),
});
const output = z.object({
  output_type: z.string(),
  name: z.string().default("stderr"),
  text: text.optional(),
  traceback: z.array(z.string()).default([]),
  data: bundle.optional(),
  metadata: bundle.default({}),
});
const schema = z.object({
  nbformat: z.literal(4),
  metadata: z.object({
    namesphere: z.object({ run: runRecord.optional(), synced: z.string().optional() }).optional(),
  }),
  cells: z.array(
    z.object({
      cell_type: z.enum(["code", "markdown", "raw"]),
      source: text,
      metadata: z.object({ tags: z.array(z.string()).default([]) }),
      outputs: z.array(output).default([]),
    }),
  ),
});

function outputOf({
  name,
  text: printed,
  traceback,
  data,
  metadata,
}: z.infer<typeof output>): Output {
  if (!data) return { output_type: "stream", name, text: printed ?? traceback.join("\n") };
  const joined = Object.entries(data).map(
    ([mime, value]) => [mime, text.safeParse(value).data ?? value] as const,
  );
  return { output_type: "display_data", data: Object.fromEntries(joined), metadata };
}

export async function readIpynb(path: string): Promise<Notebook> {
  const { cells, metadata } = await readJson(path, "a Jupyter notebook", schema);
  return {
    ...metadata.namesphere,
    cells: cells.map((cell) => ({
      kind: cell.cell_type,
      source: cell.source,
      tags: cell.metadata.tags,
      outputs: cell.outputs.map(outputOf),
    })),
  };
}

/** The notebook as nbformat 4.5. */
export function ipynbText({ cells, run, synced }: Notebook): string {
  let executed = 0;
  const json = {
    cells: cells.map(({ kind, source, tags, outputs }, i) => ({
      cell_type: kind,
      id: `cell-${i + 1}`,
      metadata: tags.length > 0 ? { tags } : {},
      source: source.split(/(?<=\n)/),
      ...(kind === "code" && { execution_count: run ? ++executed : null, outputs }),
    })),
    metadata: {
      kernelspec: { display_name: "TypeScript", language: "typescript", name: "tslab" },
      language_info: { name: "typescript", file_extension: ".ts", mimetype: "text/typescript" },
      namesphere: { run, synced },
    },
    nbformat: 4,
    nbformat_minor: 5,
  };
  return `${JSON.stringify(json, null, 1)}\n`;
}

/** A notebook's first heading, and the paragraph under it. */
export function headingOf({ cells }: Notebook): { title?: string; question?: string } {
  const opening = cells.find(({ kind }) => kind === "markdown")?.source ?? "";
  const match = /^# (.+)\n*((?:.+\n?)*)/m.exec(opening);
  return { title: match?.[1], question: match?.[2].trim() };
}
