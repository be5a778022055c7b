import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Language as Grammar, Parser, type Tree } from "web-tree-sitter";
import type { Language } from "../source/document";
import { MAX_PARSE_READS, MAX_PARSE_REPORTS } from "../source/limits";
import { Refusal } from "../source/refusal";
import { copyTree, type Parsed, type Vocabulary } from "./copy-tree";

/** The Scala scanner asks for text again and again, and each answer is copied whole: short answers are twice as fast. */
const CHUNK = 128;

interface Loaded extends Vocabulary {
  readonly parser: Parser;
}

/** In pages of 64 KiB, as web-tree-sitter sizes the memory that it makes for itself. */
const memory = new WebAssembly.Memory({ initial: 512, maximum: 32_768 });

let folder = "";
const loaded = new Map<Language, Loaded>();

/** Call once, before anything is parsed. Each grammar is loaded when it is first needed. */
export async function startParsers(grammarsFolder: string): Promise<void> {
  folder = grammarsFolder;
  await Parser.init({ wasmBinary: readFileSync(join(folder, "web-tree-sitter.wasm")), wasmMemory: memory } as object);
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

interface Section {
  readonly tree: Tree;
  readonly cost: Cost;
}

interface Cost {
  reports: number;
  reads: number;
}

/** Of the last code that had several, by their text. While it is being edited, all but one serve again. */
let lastSections = new Map<string, Section>();

/** Parses `code`, which starts at `offset` in its document, as sections that begin at `starts`. */
export function parse(language: Language, code: string, offset: number, starts: readonly number[] = [0]): Parsed {
  const grammar = loaded.get(language) ?? load(language);
  const sections = new Map<string, Section>();
  const spent: Cost = { reports: 0, reads: 0 };
  try {
    const parts = starts.map((start, place) => {
      const text = code.slice(start, starts[place + 1]);
      const kept = starts.length > 1 ? (sections.get(text) ?? lastSections.get(text)) : undefined;
      const section = kept ?? parseSection(grammar.parser, text, spent);
      sections.set(text, section);
      spent.reports += section.cost.reports;
      spent.reads += section.cost.reads;
      return copyTree(new DataView(memory.buffer), section.tree.rootNode.id, grammar, offset + start);
    });
    return joined(parts);
  } finally {
    let unused = sections;
    if (starts.length > 1) [unused, lastSections] = [lastSections, sections];
    for (const [text, section] of unused) if (lastSections.get(text) !== section) section.tree.delete();
  }
}

function parseSection(parser: Parser, text: string, spent: Cost): Section {
  const cost = { reports: 0, reads: 0 };
  const read = (index: number): string => {
    cost.reads++;
    return chunkAt(text, index);
  };
  const readsTooMuch = (): boolean => spent.reads + cost.reads > MAX_PARSE_READS;
  const tree = parser.parse(read, null, {
    progressCallback: () => spent.reports + ++cost.reports > MAX_PARSE_REPORTS || readsTooMuch(),
  });
  if (tree) return { tree, cost };
  // Without a reset, the next parse would resume this one.
  parser.reset();
  const limit = readsTooMuch()
    ? `${MAX_PARSE_READS.toLocaleString("en")} reads of its text; split its longest lines`
    : `${(MAX_PARSE_REPORTS * 100).toLocaleString("en")} parser steps`;
  throw new Refusal(`parsing it takes more than the limit of ${limit}`);
}

function joined(parts: readonly Parsed[]): Parsed {
  const [first, last] = [parts[0], parts.at(-1)] as [Parsed, Parsed];
  if (first === last) return first;
  return {
    root: { ...first.root, type: "module", end: last.root.end, children: parts.flatMap(({ root }) => root.children) },
    comments: parts.flatMap(({ comments }) => comments),
    errors: parts.flatMap(({ errors }) => errors),
  };
}

function chunkAt(code: string, index: number): string {
  const splitsPair = (code.codePointAt(index + CHUNK - 1) ?? 0) > 0xffff;
  return code.slice(index, index + CHUNK + (splitsPair ? 1 : 0));
}
