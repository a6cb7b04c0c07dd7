// In Node, outputs go to tslab, and figures get static images.
import { createRequire } from "node:module";
import { inspect } from "node:util";
import type { Bundle, RunRecord } from "./notebook.js";
import { versions } from "./run/versions.js";
import { frontend, full, session } from "./show/session.js";
import { staticForms } from "./show/static-image.js";

/** tslab's link to the front end. Its public `display` cannot send several MIME types at once. */
interface TslabLink {
  lastWriteDisplayData:
    | ((message: { data: Bundle; metadata: Bundle; transient: Bundle }, update: boolean) => void)
    | null;
}

export function tslabLink(): TslabLink {
  return createRequire(__filename)("tslab/dist/jupyter") as TslabLink;
}

frontend.display = (data, { id, update = false }) => {
  const write = tslabLink().lastWriteDisplayData;
  if (write) write({ data, metadata: {}, transient: id ? { display_id: id } : {} }, update);
  else process.stdout.write(`${String(data["text/plain"])}\n`);
};
frontend.inspect = (value) => inspect(value, { breakLength: Infinity });
frontend.staticForms = staticForms;

/** What is known of the running notebook's run, but for its data. */
export function runSoFar(): Omit<RunRecord, "data" | "missing"> {
  const { backend = "Node", seed } = session;
  return { size: full ? "full" : "quick", backend, versions: versions(), seed };
}
