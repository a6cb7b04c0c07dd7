// Reads Jupyter's file. All that it holds is kept, so that it can be written back.
import { z } from "zod";
import { readJson } from "../../io/files/read.js";
import { type Cell, type Notebook, ourEntry } from "../notebook.js";

const text = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]);
const record = z.record(z.string(), z.unknown());
/** A list of strings is the lines of a text, except in JSON, where it is a list. */
const bundle = record.transform((forms) =>
  Object.fromEntries(
    Object.entries(forms).map(([mime, value]) => [
      mime,
      mime.endsWith("json") ? value : (text.safeParse(value).data ?? value),
    ]),
  ),
);
const output = z.discriminatedUnion("output_type", [
  z.looseObject({ output_type: z.literal("stream"), name: z.string(), text }),
  z.looseObject({
    output_type: z.enum(["display_data", "execute_result"]),
    data: bundle,
    metadata: record.default({}),
  }),
  z.looseObject({
    output_type: z.literal("error"),
    ename: z.string(),
    evalue: z.string(),
    traceback: z.array(z.string()),
  }),
]);
const schema = z.object({
  nbformat: z.literal(4),
  metadata: z.looseObject({ namesphere: ourEntry.optional() }),
  cells: z.array(
    z.object({
      cell_type: z.enum(["code", "markdown", "raw"]),
      id: z.string().optional(),
      source: text,
      metadata: z.looseObject({ tags: z.array(z.string()).default([]) }),
      attachments: z.record(z.string(), bundle).optional(),
      execution_count: z.number().nullish(),
      outputs: z.array(output).default([]),
    }),
  ),
});

export async function readIpynb(path: string): Promise<Notebook> {
  const json = await readJson(path, "a Jupyter notebook", schema);
  const { namesphere, ...metadata } = json.metadata;
  const cells = json.cells.map(({ cell_type: kind, execution_count: count, ...cell }): Cell => {
    const { tags, ...others } = cell.metadata;
    return { ...cell, kind, tags, metadata: others, executionCount: count ?? undefined };
  });
  return { ...namesphere, cells, metadata };
}

const languages = z.object({
  kernelspec: z.object({ language: z.string().optional(), name: z.string() }).optional(),
  language_info: z.object({ name: z.string() }).optional(),
  jupytext: z.object({ main_language: z.string().optional() }).optional(),
});

/** The notebook's language, or else its kernel's name, if it states one that is not ours. */
export function otherLanguage({ metadata }: Notebook): string | undefined {
  const { kernelspec, language_info: info, jupytext } = languages.safeParse(metadata).data ?? {};
  const stated = kernelspec?.language || info?.name || jupytext?.main_language || kernelspec?.name;
  return stated && !/^(typescript|tslab)$/i.test(stated) ? stated : undefined;
}
