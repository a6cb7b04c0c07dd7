/** Each book's name, then its codes: USFM's first, and those of OSIS and others where they differ. */
const OLD_TESTAMENT = `genesis GEN, exodus EXO Exod, leviticus LEV, numbers NUM,
  deuteronomy DEU Deut, joshua JOS Josh, judges JDG Judg, ruth RUT, 1samuel 1SA 1Sam,
  2samuel 2SA 2Sam, 1kings 1KI 1Kgs, 2kings 2KI 2Kgs, 1chronicles 1CH 1Chr, 2chronicles 2CH 2Chr,
  ezra EZR, nehemiah NEH, esther EST Esth, job JOB, psalms PSA Ps, proverbs PRO Prov,
  ecclesiastes ECC Eccl, songofsolomon SNG Song SON SOL, isaiah ISA, jeremiah JER,
  lamentations LAM, ezekiel EZK Ezek EZE, daniel DAN, hosea HOS, joel JOL JOE, amos AMO,
  obadiah OBA Obad, jonah JON, micah MIC, nahum NAM Nah, habakkuk HAB, zephaniah ZEP Zeph,
  haggai HAG, zechariah ZEC Zech, malachi MAL`;
const NEW_TESTAMENT = `matthew MAT Matt, mark MRK MAR, luke LUK, john JHN JOH, acts ACT,
  romans ROM, 1corinthians 1CO 1Cor, 2corinthians 2CO 2Cor, galatians GAL, ephesians EPH,
  philippians PHP Phil PHI, colossians COL, 1thessalonians 1TH 1Thess, 2thessalonians 2TH 2Thess,
  1timothy 1TI 1Tim, 2timothy 2TI 2Tim, titus TIT, philemon PHM Phlm, hebrews HEB, james JAS JAM,
  1peter 1PE 1Pet, 2peter 2PE 2Pet, 1john 1JN 1JO, 2john 2JN 2JO, 3john 3JN 3JO, jude JUD,
  revelation REV`;

/**
 * The 66 books that all Bibles share, in the order by which XML formats number them. A `name` is as
 * the World English Bible's files have it.
 */
export const books = [OLD_TESTAMENT, NEW_TESTAMENT].flatMap((testament) =>
  testament.split(",").map((entry) => {
    const [name, code] = entry.trim().split(/\s+/);
    const labels = entry.trim().toUpperCase().split(/\s+/);
    return { name, code, labels, oldTestament: testament === OLD_TESTAMENT };
  }),
);

const byLabel = new Map(books.flatMap((book) => book.labels.map((label) => [label, book])));

/** The USFM code for a book's code, name or number. Other books keep their label. */
export function bookCode(label: string): string {
  const book = /^[1-9]\d*$/.test(label)
    ? books.at(Number(label) - 1)
    : byLabel.get(label.toUpperCase());
  return book?.code ?? label.toUpperCase();
}
