import type { Document } from "../../source/document";
import { perDocument } from "./per-document";

const LETTER = String.raw`[\w\u0080-\uffff]`;
const IS_WORD = /^[a-z_]\w*$/i;
const WORDS = new RegExp(`${LETTER}+`, "g");

const wordsOf = perDocument(({ text }) => new Set(text.match(WORDS)));

/** Indexing the files costs about as much as searching them this often. One file's check seldom asks more. */
const SEARCHES_BEFORE_INDEXING = 20;

/** Which of some files mention a name. */
export class Mentions {
  private searches = 0;
  private index: Map<string, string[]> | undefined;
  /** The index does not hold their present text. */
  private readonly edits = new Set<string>();

  constructor(
    private readonly paths: ReadonlySet<string>,
    private readonly read: (path: string) => Document | undefined,
  ) {}

  naming(name: string): readonly string[] {
    if (!IS_WORD.test(name) || ++this.searches <= SEARCHES_BEFORE_INDEXING) return this.among(this.paths, name);
    const indexed = (this.index ??= this.indexed()).get(name) ?? [];
    if (this.edits.size === 0) return indexed;
    const hasWord = (path: string): boolean => {
      const document = this.read(path);
      return document !== undefined && wordsOf(document).has(name);
    };
    return [...indexed.filter((path) => !this.edits.has(path)), ...[...this.edits].filter(hasWord)];
  }

  /** Of the files that `naming(name)` gave, those that mention `other` too. It searches the shorter of the two lists. */
  alsoNaming(name: string, naming: readonly string[], other: string): string[] {
    const fewer = this.index && IS_WORD.test(other) ? this.naming(other) : naming;
    return fewer.length < naming.length ? this.among(fewer, name) : this.among(naming, other);
  }

  edited(path: string): void {
    if (this.index && this.paths.has(path)) this.edits.add(path);
  }

  private among(paths: Iterable<string>, name: string): string[] {
    const word = IS_WORD.test(name) ? new RegExp(`(?<!${LETTER})${name}(?!${LETTER})`) : undefined;
    return [...paths].filter((path) => {
      const text = this.read(path)?.text ?? "";
      return text.includes(name) && (word?.test(text) ?? true);
    });
  }

  private indexed(): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const path of this.paths) {
      for (const word of this.read(path)?.text.match(WORDS) ?? []) {
        const paths = index.get(word);
        if (paths) {
          if (paths.at(-1) !== path) paths.push(path);
        } else if (!/^\d/.test(word)) index.set(word, [path]);
      }
    }
    return index;
  }
}
