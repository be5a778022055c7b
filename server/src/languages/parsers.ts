import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Language as Grammar, Parser, type Tree } from "web-tree-sitter";
import { MAX_PARSE_READS, MAX_PARSE_REPORTS, MAX_REPARSES } from "../limits";
import type { Language } from "../source/document";
import { Refusal } from "../source/refusal";
import { copyTree, flatten, type FlatTree, type Parsed, type Vocabulary } from "./copy-tree";
import { RecentParses } from "./recent-parses";

/** The Scala scanner asks for text again and again, and each answer is copied whole: short answers are twice as fast. */
const CHUNK = 128;

interface Loaded extends Vocabulary {
  readonly parser: Parser;
  readonly recent: RecentParses;
}

/** The named types that have no children, or none that lowering reads. */
const LEAF =
  /^(?:(?:type_|operator_)?identifier|integer(?:_literal)?|float|string_(?:start|content|end)|(?:block_)?comment|line_continuation)$/;

let folder = "";
const loaded = new Map<Language, Loaded>();

/** Call once, before anything is parsed. Each grammar is loaded when it is first needed. */
export async function startParsers(grammarsFolder: string): Promise<void> {
  folder = grammarsFolder;
  await Parser.init({ wasmBinary: readFileSync(join(folder, "web-tree-sitter.wasm")) } as object);
}

export function compileWasm(name: string): WebAssembly.Module {
  return new WebAssembly.Module(readFileSync(join(folder, name)));
}

function load(language: Language): Loaded {
  const grammar = Grammar.loadSync(compileWasm(`tree-sitter-${language}.wasm`));
  const result = {
    parser: new Parser().setLanguage(grammar),
    recent: new RecentParses(),
    types: grammar.types,
    isNamed: Array.from(grammar.types, (_, id) => grammar.nodeTypeIsNamed(id)),
    isLeaf: Array.from(grammar.types, (type, id) => !grammar.nodeTypeIsNamed(id) || LEAF.test(type)),
    fields: grammar.fields,
  };
  loaded.set(language, result);
  return result;
}

/** A first parse of a cell, with the work that it took. There is no tree if the code has an error. */
export interface FirstParse {
  readonly tree: FlatTree | undefined;
  readonly reports: number;
  readonly reads: number;
}

/** The parses of one cell, which share the limits on the parser's work. Their code starts at `offset` in its document. */
export class Parsing {
  private readonly grammar: Loaded;
  private reports = 0;
  private reads = 0;
  private readonly recent: RecentParses | undefined;

  /** The code `isEdited` if another version of it has been parsed, and more are likely to follow. */
  constructor(
    readonly language: Language,
    isEdited = false,
  ) {
    this.grammar = loaded.get(language) ?? load(language);
    this.recent = isEdited ? this.grammar.recent : undefined;
  }

  accepts(code: string): boolean {
    const known = this.recent?.outcomeOf(code);
    if (known !== undefined) return known !== false;
    const isClean = this.ifClean(code, () => true) ?? false;
    this.recent?.remember(code, isClean);
    return isClean;
  }

  tree(code: string, offset: number): Parsed {
    // How the parser recovers from an error depends on the tree that it builds on.
    const rows =
      (this.recent && this.cleanRows(code)) ?? this.withTree(code, false, (tree) => flatten(tree, this.grammar));
    return copyTree(rows as FlatTree, this.grammar, offset);
  }

  /** Nothing if the code has an error. Another thread may have `done` the parsing. */
  cleanTree(code: string, offset: number, done?: FirstParse): Parsed | undefined {
    const { tree, reports, reads } = done ?? this.first(code);
    [this.reports, this.reads] = [reports, reads];
    return tree && copyTree(tree, this.grammar, offset);
  }

  first(code: string): FirstParse {
    const tree = this.cleanRows(code);
    return { tree, reports: this.reports, reads: this.reads };
  }

  private cleanRows(code: string): FlatTree | undefined {
    const { recent, grammar } = this;
    const known = recent?.outcomeOf(code);
    if (known !== undefined && known !== true) return known || undefined;
    const forerunner = recent?.forerunnerOf(code);
    const flattened = (tree: Tree): FlatTree => {
      const rows = flatten(tree, grammar, forerunner?.unchangedIn(tree));
      recent?.keep(code, tree, rows);
      return rows;
    };
    try {
      const rows = this.ifClean(code, flattened, forerunner?.tree);
      // Each version of a long cell would push out all that stays the same.
      if (!forerunner) recent?.remember(code, rows ?? false);
      return rows;
    } finally {
      forerunner?.tree.delete();
    }
  }

  private ifClean<T>(code: string, use: (tree: Tree) => T, earlier?: Tree): T | undefined {
    return this.withTree(code, true, (tree) => (tree.rootNode.hasError ? undefined : use(tree)), earlier);
  }

  /** Nothing if it `stopsAtError`, and does. */
  private withTree<T>(code: string, stopsAtError: boolean, use: (tree: Tree) => T, earlier?: Tree): T | undefined {
    const { parser } = this.grammar;
    const read = (index: number): string => {
      this.reads++;
      return chunkAt(code, index);
    };
    const allowed = Math.min(this.reads + MAX_PARSE_READS, MAX_REPARSES * MAX_PARSE_READS);
    const readsTooMuch = (): boolean => this.reads > allowed;
    const isPastLimit = (): boolean => this.reports > MAX_PARSE_REPORTS || readsTooMuch();
    const tree = parser.parse(read, earlier, {
      progressCallback: ({ hasError }) => {
        this.reports++;
        return isPastLimit() || (stopsAtError && hasError);
      },
    });
    if (!tree) {
      // Without a reset, the next parse would resume this one.
      parser.reset();
      if (!isPastLimit()) return undefined;
      const limit = readsTooMuch()
        ? `${MAX_PARSE_READS.toLocaleString("en")} reads of its text; split its longest lines`
        : `${(MAX_PARSE_REPORTS * 100).toLocaleString("en")} parser steps`;
      throw new Refusal(`parsing it takes more than the limit of ${limit}`);
    }
    try {
      return use(tree);
    } finally {
      tree.delete();
    }
  }
}

function chunkAt(code: string, index: number): string {
  const splitsPair = (code.codePointAt(index + CHUNK - 1) ?? 0) > 0xffff;
  return code.slice(index, index + CHUNK + (splitsPair ? 1 : 0));
}
