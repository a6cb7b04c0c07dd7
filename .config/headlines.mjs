// The README's table, from the notebooks' tables.

/** @param {import("../dist/tools/book/site/headlines.js").CellReader} reader */
export function headlines(reader) {
  const types = ["PER", "LOC", "ORG"];
  const peaks = reader("1.2", "Where each curve peaks");
  /** @param {string} column */
  const inFewDimensions = (column) =>
    types.map((type) => peaks(`English, ${type}`, column)).join(" / ");
  const heldOut = reader("1.3", "Held-out F1 by dictionary");
  /** @param {string} row */
  const glove = (row) => types.map((type) => heldOut(row, type)).join(" / ");
  const ewondo = reader("3.3", "Projection to Ewondo");
  const elsewhere = reader("3.3", "Projection from English");
  const mapping = reader("2.3", "Mean F1 between English and Chinese");
  const gains = reader("4.2", "Gains in test F1 at 200 sentences");
  const indonesian = reader("5.1", "The same in numbers");
  const word = "F1 by word type";
  const mapped = "from english, on words";
  return [
    ["task", "the paper's method", "simple control", "ours"],
    [
      "Names among English words, F1 for PER / LOC / ORG, on phrase vectors in the paper's dimensions ¹",
      inFewDimensions("F1 at the published D"),
      "–",
      inFewDimensions("ours at the published D"),
    ],
    ["The same on GloVe ¹", glove("paper"), `SVM: ${glove("svm")}`, glove("hybrid")],
    [
      "Tags projected to Ewondo, by the paper's F1 on word types ²",
      reader("3.2", "The network and the rules")("the paper's network", word),
      `nearest word: ${reader("3.2", "The network and the rules")("nearest word", word)}`,
      ewondo("ours", word),
    ],
    [
      "Tags projected to German Europarl, span F1 ²",
      "–",
      `IBM Model 1: ${elsewhere("Europarl, German", "Model 1, by span")}`,
      elsewhere("Europarl, German", "F1 by span"),
    ],
    [
      "Spheres mapped from English to Chinese in 16 and 24 dimensions, mean F1 ³",
      mapping("the paper's affine mapping", mapped),
      `no mapping: ${mapping("no mapping", mapped)}`,
      mapping("ours", mapped),
    ],
    [
      "F1 added to a tagger of 200 EWT sentences ⁴",
      gains("paper", "EWT"),
      `swapping in listed names: ${gains("swaps alone, from the dictionary", "EWT")}`,
      gains("ours, from hybrid spheres", "EWT"),
    ],
    [
      "An Indonesian tagger with no tagged training text, F1 ⁵",
      "–",
      `capitals: ${indonesian("capital letters", "F1")}; its 72 names alone: ${indonesian("seed names", "F1")}`,
      indonesian("our tagger", "F1"),
    ],
  ];
}
