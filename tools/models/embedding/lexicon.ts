import { count, InputError } from "../../../lib/errors.js";
import { limits } from "../../../lib/limits.js";
import { cutWords, isWord, simplified } from "../../../lib/text/tokenise.js";
import { END, type IdFile, MARK } from "./id-file.js";

/** One way of writing a word, and how often it was met inside a sentence. */
interface Form {
  text: string;
  id: number;
  inside: number;
}

/** Longer tokens are addresses or damaged text. */
const LONGEST = 100;
const CACHED_CHUNKS = 200_000;

/** A copy that does not keep alive the line that the text was cut from. */
const detached = (text: string): string => Buffer.from(text).toString();

/** Numbers and counts the words of a text. Forms that differ only in case are one word. */
export class Lexicon {
  readonly counts: number[] = [];
  tokens = 0;
  private inSentence = false;
  private readonly ids = new Map<string, number>();
  private readonly forms = new Map<string, Form>();
  private readonly chunks = new Map<string, Form[]>();

  /** With `tokenised`, only spaces separate words. */
  constructor(private readonly tokenised: boolean) {}

  /** The words and marks of a text without spaces. */
  cut(chunk: string): string[] {
    const plain = chunk.normalize().replaceAll("\u00ad", "");
    return this.tokenised ? [plain] : cutWords(simplified(plain));
  }

  isWord(token: string): boolean {
    return this.tokenised || isWord(token);
  }

  idOf(word: string): number | undefined {
    return this.ids.get(word.toLowerCase());
  }

  /** Counts a line, and appends its numbers to `file`. */
  read(line: string, file: IdFile): void {
    const chunks = line.match(/\S+/g) ?? [];
    let inside = false;
    let size = 0;
    for (const chunk of chunks) {
      for (const form of this.chunks.get(chunk) ?? this.formsOf(chunk)) {
        file.push(form.id);
        if (form.id >= 0) {
          this.counts[form.id]++;
          size++;
          form.inside += inside ? 1 : 0.01;
        }
        inside = form.id >= 0 || form.text === ",";
      }
    }
    this.tokens += size;
    // In a file with one token a line, only blank lines end sentences.
    const goesOn = chunks.length === 1 && size <= 2;
    if (!goesOn && (this.inSentence || chunks.length > 0)) file.push(END);
    this.inSentence = goesOn;
  }

  /** Each word as it is most often written inside a sentence: "Jakarta", but "the". */
  usualForms(): string[] {
    const best = new Array<Form | undefined>(this.counts.length);
    for (const form of this.forms.values())
      if (form.id >= 0 && form.inside > (best[form.id]?.inside ?? -1)) best[form.id] = form;
    return best.map((form) => form?.text ?? "");
  }

  private formsOf(chunk: string): Form[] {
    const forms = this.cut(chunk).map((token) => this.forms.get(token) ?? this.add(token));
    if (this.chunks.size === CACHED_CHUNKS) this.chunks.clear();
    if (chunk.length < 20) this.chunks.set(detached(chunk), forms);
    return forms;
  }

  private add(token: string): Form {
    if (token.length > LONGEST) return { text: "", id: MARK, inside: 0 };
    if (this.forms.size === limits.words)
      throw new InputError(`the text is past the limit of ${count(limits.words)} distinct words`);
    const form = { text: detached(token), id: MARK, inside: 0 };
    if (this.isWord(token)) {
      form.id = this.idOf(token) ?? this.counts.push(0) - 1;
      this.ids.set(form.text.toLowerCase(), form.id);
    }
    this.forms.set(form.text, form);
    return form;
  }
}
