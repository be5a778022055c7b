// The floor of the benchmark: parses every source file under a folder, and does nothing else.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Language, Parser } from "web-tree-sitter";
import { sourcesUnder } from "./sources";

async function parseAll(grammars: string, folder: string): Promise<void> {
  await Parser.init({ wasmBinary: readFileSync(join(grammars, "web-tree-sitter.wasm")) } as object);
  const files = sourcesUnder(folder);
  const parser = new Parser();
  for (const [suffix, language] of Object.entries({ ".py": "python", ".scala": "scala" })) {
    const own = files.filter((file) => file.endsWith(suffix));
    if (own.length > 0) parser.setLanguage(Language.loadSync(compile(grammars, language)));
    for (const file of own) parser.parse(readFileSync(file, "utf8"))?.delete();
  }
}

function compile(grammars: string, language: string): WebAssembly.Module {
  return new WebAssembly.Module(readFileSync(join(grammars, `tree-sitter-${language}.wasm`)));
}

const [grammars = "", folder = ""] = process.argv.slice(2);
void parseAll(grammars, folder);
