// The book's main results, for the front page. Every number is read from a chapter's table.
import { existsSync, readFileSync } from "node:fs";
import { packagePath } from "../../io/files/paths.js";
import { type Cell, extrasIn } from "../notebook.js";
import type { Page } from "./frame.js";

/** The number is as its table shows it, with any interval. */
type Bar = [label: string, shown: string, whose: "paper" | "control" | "ours"];

export interface Headline {
  chapter: string;
  question: string;
  answer: string;
  measure: string;
  /** The value at which a bar is full. Without it, the longest bar is. */
  most?: number;
  bars: Bar[];
  caveat: string;
}

/** A cell of a chapter's table, without its deviation: by the start of its caption, its row and its column. */
type CellReader = (chapter: string, caption: string) => (row: string, column: string) => string;

class MissingFigure extends Error {}

/** Reads the tables of the chapters whose cells `cellsOf` gives. */
function cellReader(cellsOf: (chapter: string) => Cell[]): CellReader {
  return (chapter, caption) => (row, column) => {
    const { table } =
      extrasIn(cellsOf(chapter)).findLast((extras) => extras.table?.caption.startsWith(caption)) ??
      {};
    const cells = table?.shown.find((line) => `${line.join(", ")}, `.startsWith(`${row}, `));
    const cell = cells?.[table?.columns.indexOf(column) ?? -1] ?? "";
    if (/\d/.test(cell)) return cell.split(" ±")[0];
    throw new MissingFigure(`"${caption}" of chapter ${chapter} lacks ${row}: ${column}`);
  };
}

const inWords = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);
const centre = (shown: string): string => shown.split(" (")[0];

function spheres(read: CellReader): Headline {
  const chapter = "1.2-the-papers-sphere";
  const cell = read(chapter, "Where each curve peaks");
  const [paper, ours] = ["F1 at the published D", "ours at the published D"].map((column) =>
    ["PER", "LOC", "ORG"].map((type) => cell(`English, ${type}`, column)),
  );
  return {
    chapter,
    question: "Does one sphere hold the names of a type?",
    answer: `For people, places and organisations, the paper’s sphere reaches an F1 of ${inWords(paper)}. Ours, which learns which directions matter, reaches ${inWords(ours)}.`,
    measure: "F1 on held-out English words",
    most: 1,
    bars: ["people", "places", "organisations"].flatMap((kind, i): Bar[] => [
      [`${kind}, the paper’s`, paper[i], "paper"],
      [`${kind}, ours`, ours[i], "ours"],
    ]),
    caveat: "In the paper’s dimensions, on WordNet’s names, on which ours was tuned.",
  };
}

function mapping(read: CellReader): Headline {
  const chapter = "2.3-growing-a-sphere";
  const cell = read(chapter, "Mean F1 between English and Chinese");
  const [paper, none, ours] = ["the paper's affine mapping", "no mapping", "ours"].map((row) =>
    cell(row, "from english, on words"),
  );
  return {
    chapter,
    question: "Can a sphere be carried to another language?",
    answer: `Mapped from English to Chinese by the paper’s method, spheres reach a mean F1 of ${paper}. The seed names alone, with no mapping, give ${none}, and growing a sphere from them gives ${ours}.`,
    measure: "Mean F1 on Chinese words",
    most: 1,
    bars: [
      ["the paper’s mapping", paper, "paper"],
      ["no mapping", none, "control"],
      ["ours", ours, "ours"],
    ],
    caveat:
      "From model-labelled pairs of names. Ours was tuned on the other half of the Chinese words.",
  };
}

function projection(read: CellReader): Headline {
  const chapter = "3.3-better-projection";
  const measure = "F1 by word type";
  const rules = read("3.2-the-ewondo-network", "The network and the rules");
  const paper = rules("the paper's network", measure);
  const nearest = rules("nearest word", measure);
  const ours = read(chapter, "Projection to Ewondo")("ours", measure);
  const german = read(chapter, "Projection from English")("Europarl, German", "F1 by span");
  return {
    chapter,
    question: "Can tags cross a translation into Ewondo?",
    answer: `The paper’s network reaches ${paper} by the paper’s own score, and copying the nearest English word’s tag ${nearest}. Aligning the words of each verse reaches ${ours}.`,
    measure,
    most: 100,
    bars: [
      ["the paper’s network", paper, "paper"],
      ["nearest word", nearest, "control"],
      ["ours", ours, "ours"],
    ],
    caveat: `Ewondo was in view while ours was designed. German was not, and there its F1 by span is ${german}.`,
  };
}

function enhancement(read: CellReader): Headline {
  const chapter = "4.2-the-sphere-feature";
  const cell = read(chapter, "Gains in test F1 at 200 sentences");
  const rows = ["paper", "swaps alone, from the dictionary", "ours, from hybrid spheres"];
  const [paper, swaps, ours] = rows.map((row) => cell(row, "EWT"));
  return {
    chapter,
    question: "Do spheres help a tagger?",
    answer: `With only 200 training sentences, the paper’s feature changes F1 by ${centre(paper)}. Swapping listed names into the sentences gives ${centre(swaps)}, and our feature with swapped names ${centre(ours)}.`,
    measure: "Gain in F1 on English web text, with 95% intervals",
    bars: [
      ["the paper’s feature", paper, "paper"],
      ["swapped names", swaps, "control"],
      ["ours", ours, "ours"],
    ],
    caveat:
      "Ours was tuned on this corpus’s dev part, and gains most here. With all of a corpus it mostly adds nothing.",
  };
}

function ownLanguage(read: CellReader): Headline {
  const chapter = "5.2-taught-by-translation";
  const cell = read(chapter, "Test F1 in seven languages");
  const control = cell("English tags on the encoder", "mean");
  const ours = cell("learn", "mean");
  return {
    chapter,
    question: "Can a language without labels get a tagger?",
    answer: `From translations and raw text alone, our tagger reaches a mean F1 of ${ours} on news in seven African languages. The same tagger, trained on English tags alone, reaches ${control}.`,
    measure: "Mean F1 of seven languages",
    most: 100,
    bars: [
      ["English tags alone", control, "control"],
      ["ours", ours, "ours"],
    ],
    caveat:
      "It has BERT as teacher and a frozen XLM-R, and was tuned on these languages’ dev tags.",
  };
}

function ownTypes(read: CellReader): Headline {
  const chapter = "5.3-open-types";
  const cell = read(chapter, "Test F1 from five names");
  const rows = ["spheres on GloVe", "logistic regression", "our spheres"];
  const [onWords, logistic, ours] = rows.map((row) => cell(row, "mean"));
  return {
    chapter,
    question: "Can five names make a new type?",
    answer: `From five names of each type, such as bands or algorithms, spheres over mentions find the others in running text with an F1 of ${ours}. Spheres over word vectors reach ${onWords}, and logistic regression on our points ${logistic}.`,
    measure: "Mean F1 of three CrossNER domains",
    most: 100,
    bars: [
      ["word vectors", onWords, "control"],
      ["logistic regression", logistic, "control"],
      ["ours", ours, "ours"],
    ],
    caveat:
      "It has a frozen RoBERTa and two small models trained on model-labelled Wikipedia, and was tuned on these domains’ dev parts.",
  };
}

/** Whether a page is a chapter of ours, with our settings and the real data, so that our words describe it. */
function isAsReleased({ name, notebook }: Page): boolean {
  const script = packagePath("notebooks", `${name}.ts`);
  const settings = notebook.cells.find(({ source }) => source.includes("const settings"));
  if (!settings || notebook.run?.missing.length !== 0 || !existsSync(script)) return false;
  return readFileSync(script, "utf8").includes(settings.source);
}

/** The headlines for which a site has all the figures. */
export function headlinesOf(pages: readonly Page[]): Headline[] {
  const released = pages.filter(isAsReleased);
  const read = cellReader(
    (chapter) => released.find(({ name }) => name === chapter)?.notebook.cells ?? [],
  );
  return [spheres, mapping, projection, enhancement, ownLanguage, ownTypes].flatMap((headline) => {
    try {
      return headline(read);
    } catch (error) {
      if (error instanceof MissingFigure) return [];
      throw error;
    }
  });
}
