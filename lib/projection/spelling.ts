import unidecode from "unidecode";

/** Letters that stand in for each other when a name is borrowed. The first group is the vowels. */
const ALIKE = ["aeiouyjwh", "bpfvw", "cgkqxh", "cszxj", "dt", "lr", "mn", "gj"];
const LONGEST = 40;

// Costs are in fifths of an edit.
const replacing = new Uint8Array(128 * 128).map((_, at) => {
  const [a, b] = [at >> 7, at & 127].map((code) => String.fromCharCode(code));
  return a === b ? 0 : ALIKE.some((group) => group.includes(a) && group.includes(b)) ? 2 : 5;
});
const dropping = new Uint8Array(128).map((_, code) =>
  ALIKE[0].includes(String.fromCharCode(code)) ? 3 : 5,
);
const row = new Int32Array(LONGEST);
const others = new Uint8Array(LONGEST);

/** The minimum without a branch, which would be mispredicted half of the time. */
function lesser(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

/** A word of any script in plain Latin letters and digits, without doubled letters. */
export function romanise(word: string): string {
  return unidecode(word.normalize("NFKC"))
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .replace(/([a-z])\1+/g, "$1")
    .slice(0, LONGEST);
}

/** How alike two romanised words are, from 0 to 1, by an edit distance that is easy on vowels. */
export function similarity(a: string, b: string): number {
  const n = Math.min(a.length, LONGEST);
  const m = Math.min(b.length, LONGEST);
  if (n === 0 || m === 0) return 0;
  let wholeOfA = 0;
  let wholeOfB = 0;
  for (let j = 0; j < m; j++) row[j] = wholeOfB += dropping[(others[j] = b.charCodeAt(j))];
  for (let i = 0; i < n; i++) {
    const letter = a.charCodeAt(i);
    const drop = dropping[letter];
    let diagonal = wholeOfA;
    let left = (wholeOfA += drop);
    for (let j = 0; j < m; j++) {
      const above = row[j];
      const other = others[j];
      row[j] = left = lesser(
        lesser(diagonal + replacing[(letter << 7) | other], above + drop),
        left + dropping[other],
      );
      diagonal = above;
    }
  }
  return Math.max(0, 1 - row[m - 1] / Math.max(wholeOfA, wholeOfB));
}

/** The same out of 255, and less for short words, which are often alike by chance. */
export function spellingLevel(a: string, b: string): number {
  return 255 * similarity(a, b) * Math.min(1, (Math.min(a.length, b.length) + 2) / 6);
}
