import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Language as Grammar, Parser } from "web-tree-sitter";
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
    return copyTree(new DataView(memory.buffer), tree.rootNode.id, grammar, offset);
  } finally {
    tree.delete();
  }
}

function chunkAt(code: string, index: number): string {
  const splitsPair = (code.codePointAt(index + CHUNK - 1) ?? 0) > 0xffff;
  return code.slice(index, index + CHUNK + (splitsPair ? 1 : 0));
}
