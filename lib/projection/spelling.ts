import { createRequire } from "node:module";

const unidecode = createRequire(__filename)("unidecode") as (text: string) => string;

/** Letters that stand in for each other when a name is borrowed. The first group is the vowels. */
const ALIKE = ["aeiouyjwh", "bpfvw", "cgkqxh", "cszxj", "dt", "lr", "mn", "gj"];
const LONGEST = 40;

const replacing = new Float32Array(128 * 128).map((_, at) => {
  const [a, b] = [at >> 7, at & 127].map((code) => String.fromCharCode(code));
  return a === b ? 0 : ALIKE.some((group) => group.includes(a) && group.includes(b)) ? 0.4 : 1;
});
const dropping = new Float32Array(128).map((_, code) => (ALIKE[0].includes(String.fromCharCode(code)) ? 0.6 : 1));
const row = new Float32Array(LONGEST + 1);

/** A word of any script in plain Latin letters and digits, without doubled letters. */
export function romanise(word: string): string {
  return unidecode(word.normalize("NFKC")).toLowerCase().replace(/[^a-z0-9]/g, "").replace(/([a-z])\1+/g, "$1").slice(0, LONGEST);
}

/** How alike two romanised words are, from 0 to 1, by an edit distance that is easy on vowels. */
export function similarity(a: string, b: string): number {
  const [n, m] = [Math.min(a.length, LONGEST), Math.min(b.length, LONGEST)];
  if (n === 0 || m === 0) return 0;
  for (let j = 0; j < m; j++) row[j + 1] = (j > 0 ? row[j] : 0) + dropping[b.charCodeAt(j)];
  const wholeOfB = row[m];
  row[0] = 0;
  for (let i = 0; i < n; i++) {
    const letter = a.charCodeAt(i);
    let diagonal = row[0];
    let left = (row[0] += dropping[letter]);
    for (let j = 0; j < m; j++) {
      const other = b.charCodeAt(j);
      left = Math.min(diagonal + replacing[(letter << 7) | other], row[j + 1] + dropping[letter], left + dropping[other]);
      diagonal = row[j + 1];
      row[j + 1] = left;
    }
  }
  return Math.max(0, 1 - row[m] / Math.max(row[0], wholeOfB));
}
