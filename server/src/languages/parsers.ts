import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Language as Grammar, Parser, type Tree } from "web-tree-sitter";
import type { Language } from "../source/document";
import { MAX_NESTING, MAX_PARSE_READS, MAX_PARSE_REPORTS } from "../source/limits";
import { Refusal } from "../source/refusal";
import type { Span } from "../source/span";
import type { Syntax } from "./syntax";

/** The Scala scanner asks for text again and again, and each answer is copied whole: short answers are twice as fast. */
const CHUNK = 256;

interface Loaded {
  readonly parser: Parser;
  readonly types: readonly string[];
  readonly isNamed: readonly boolean[];
  readonly fields: readonly (string | null)[];
}

export interface Parsed {
  readonly root: Syntax;
  readonly comments: Span[];
  readonly errors: Span[];
}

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
    types: grammar.types,
    isNamed: Array.from(grammar.types, (_, id) => grammar.nodeTypeIsNamed(id)),
    fields: grammar.fields,
  };
  loaded.set(language, result);
  return result;
}

/** Parses `code`, which starts at `offset` in its document, and frees the tree. */
export function parse(language: Language, code: string, offset: number): Parsed {
  const grammar = loaded.get(language) ?? load(language);
  let reports = 0;
  let reads = 0;
  const read = (index: number): string => {
    reads++;
    return chunkAt(code, index);
  };
  const tree = grammar.parser.parse(read, null, {
    progressCallback: () => ++reports > MAX_PARSE_REPORTS || reads > MAX_PARSE_READS,
  });
  if (!tree) {
    // Without a reset, the next parse would resume this one.
    grammar.parser.reset();
    const limit =
      reads > MAX_PARSE_READS
        ? `${MAX_PARSE_READS.toLocaleString("en")} reads of its text; split its longest lines`
        : `${(MAX_PARSE_REPORTS * 100).toLocaleString("en")} parser steps`;
    throw new Refusal(`parsing it takes more than the limit of ${limit}`);
  }
  try {
    return copyTree(tree, grammar, offset);
  } finally {
    tree.delete();
  }
}

function chunkAt(code: string, index: number): string {
  const splitsPair = (code.codePointAt(index + CHUNK - 1) ?? 0) > 0xffff;
  return code.slice(index, index + CHUNK + (splitsPair ? 1 : 0));
}

interface Growing extends Syntax {
  end: number;
  children: Syntax[];
  nesting: number;
}

const NO_CHILDREN: Syntax[] = [];

function copyTree(tree: Tree, grammar: Loaded, offset: number): Parsed {
  const cursor = tree.walk();
  const broken = tree.rootNode.hasError;
  const comments: Span[] = [];
  const errors: Span[] = [];
  const open: Growing[] = [];
  let root: Syntax | undefined;
  try {
    for (;;) {
      const id = cursor.nodeTypeId;
      const parent = open.at(-1);
      const type = grammar.types[id] ?? "ERROR";
      const start = cursor.startIndex + offset;
      const node: Growing = {
        type,
        named: grammar.isNamed[id] ?? true,
        field: grammar.fields[cursor.currentFieldId] ?? undefined,
        start,
        end: cursor.endIndex + offset,
        children: NO_CHILDREN,
        // A chain hangs off first children and is walked with a loop, so only the others count.
        nesting: parent ? parent.nesting + (parent.children.length > 0 ? 1 : 0) : 0,
      };
      root ??= node;
      if (node.nesting > MAX_NESTING)
        throw new Refusal(`its code nests deeper than the limit of ${MAX_NESTING} levels`);
      if (broken && (type === "ERROR" || (node.end === start && cursor.nodeIsMissing))) errors.push(node);
      const isComment = type === "comment" || type === "block_comment";
      if (isComment) comments.push({ start, end: node.end });
      else if (type !== "line_continuation") parent?.children.push(node);
      if (!isComment && node.named && type !== "identifier" && cursor.gotoFirstChild()) {
        node.children = [];
        open.push(node);
        continue;
      }
      while (!cursor.gotoNextSibling()) {
        if (!open.pop()) return { root, comments, errors: errors.map(({ start, end }) => ({ start, end })) };
        cursor.gotoParent();
      }
    }
  } finally {
    cursor.delete();
  }
}
