import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Language as Grammar, Parser } from "web-tree-sitter";
import type { Language } from "../source/document";
import { MAX_PARSE_READS, MAX_PARSE_REPORTS } from "../source/limits";
import { Refusal } from "../source/refusal";
import { copyTree, moved, type Parsed, type Vocabulary } from "./copy-tree";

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

interface Cost {
  readonly reports: number;
  readonly reads: number;
}

interface Section extends Cost {
  readonly parsed: Parsed;
  readonly offset: number;
}

/** Of the last code that had several, by their text. While it is being edited, all but one serve again. */
let lastSections = new Map<string, Section>();

/**
 * Parses `code`, which starts at `offset` in its document, as sections that begin at `starts`. The tree of several
 * sections holds only until the next call.
 */
export function parse(language: Language, code: string, offset: number, starts: readonly number[] = [0]): Parsed {
  const grammar = loaded.get(language) ?? load(language);
  let spent: Cost = { reports: 0, reads: 0 };
  if (starts.length === 1) return parseSection(grammar, code, offset, spent).parsed;
  const earlier = lastSections;
  lastSections = new Map();
  const parts = starts.map((start, place) => {
    const text = code.slice(start, starts[place + 1]);
    const kept = earlier.get(text);
    // Its nodes can stand in one place only.
    earlier.delete(text);
    const section = kept
      ? { ...kept, parsed: moved(kept.parsed, offset + start - kept.offset), offset: offset + start }
      : parseSection(grammar, text, offset + start, spent);
    lastSections.set(text, section);
    spent = { reports: spent.reports + section.reports, reads: spent.reads + section.reads };
    return section.parsed;
  });
  return joined(parts);
}

function parseSection(grammar: Loaded, text: string, offset: number, spent: Cost): Section {
  let [reports, reads] = [0, 0];
  const read = (index: number): string => {
    reads++;
    return chunkAt(text, index);
  };
  const readsTooMuch = (): boolean => spent.reads + reads > MAX_PARSE_READS;
  const tree = grammar.parser.parse(read, null, {
    progressCallback: () => spent.reports + ++reports > MAX_PARSE_REPORTS || readsTooMuch(),
  });
  if (!tree) {
    // Without a reset, the next parse would resume this one.
    grammar.parser.reset();
    const limit = readsTooMuch()
      ? `${MAX_PARSE_READS.toLocaleString("en")} reads of its text; split its longest lines`
      : `${(MAX_PARSE_REPORTS * 100).toLocaleString("en")} parser steps`;
    throw new Refusal(`parsing it takes more than the limit of ${limit}`);
  }
  try {
    return { parsed: copyTree(new DataView(memory.buffer), tree.rootNode.id, grammar, offset), offset, reports, reads };
  } finally {
    tree.delete();
  }
}

function joined(parts: readonly Parsed[]): Parsed {
  const [first, last] = [parts[0], parts.at(-1)] as [Parsed, Parsed];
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
