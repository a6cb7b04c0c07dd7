import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { installedPath, packagePath } from "../../../tools/io/files/paths.js";
import { folder } from "../../support.js";

/** A new folder from which cells can import namesphere, as from a copy that `init` made. */
export function linkedFolder(name: string): string {
  const modules = join(folder, name, "node_modules");
  mkdirSync(join(modules, "@types"), { recursive: true });
  symlinkSync(packagePath(), join(modules, "namesphere"), "junction");
  symlinkSync(installedPath("@types/node"), join(modules, "@types/node"), "junction");
  return join(folder, name);
}

/** A PNG of one pixel. */
export const PICTURE =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

export const PYTHON_NOTEBOOK = JSON.stringify({
  cells: [{ cell_type: "code", execution_count: 1, metadata: {}, outputs: [], source: "print(1)" }],
  metadata: { kernelspec: { display_name: "Python 3", language: "python", name: "python3" } },
  nbformat: 4,
  nbformat_minor: 4,
});

/** A script with each kind of marker that Jupytext knows. */
export const JUPYTEXT_SCRIPT = `// ---
// jupyter:
//   kernelspec:
//     display_name: TypeScript
//     language: typescript
//     name: tslab
// ---

// %% [md]
// The first note

// %% A title
const a = 1;

//%%
const b = 2;

// %% Notes [markdown] tags=["one two", "x=y"] slideshow={"slide_type": "slide"}
// More
//
//     indented

// %%% A subcell tags=['setup'] editable=False
// // %d is a format
const c = 3;

// %% [raw] {"format": "text/latex"}
// \\newpage

  // %% Try k=many
const d = 4;

// In[3]:
const e = 5;
`;
