import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Range } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { Language, Parser } from "web-tree-sitter";
import { GRAMMARS } from "../server/test/support/built";
import { milliseconds, percentile, print, printRatio } from "./measure";
import { Server } from "./server";
import { sparkFilesUnder } from "./sources";
import { startParsers } from "../server/src/languages/parsers";

const TYPED = 'print(spark.table("a.b").where("n > 1").count())';
const WARM_UP = 100;
const TIMED = 300;
/** A slow file is given fewer turns, a quarter of them to warm up. */
const PATIENCE_MS = 12_000;
const FEWEST = 28;
const FEW = 7;
const TYPING_MS = 150;
const MANY = 2_000;
const EDITS_PER_OPEN = 20;

/** Types a statement key by key above one line after another, and deletes it each time. Half the states do not parse. */
function* keystrokes(text: string): Generator<readonly [Range, string], never> {
  const statements = text.split("\n").flatMap((code, line) => {
    const indent = /^ +(?=(?:val )?\w+ = )/.exec(code)?.[0];
    return indent ? [{ line, indent }] : [];
  });
  for (let turn = 1; ; turn++) {
    const { line, indent } = statements[(turn * 37) % statements.length] ?? { line: 0, indent: "" };
    yield [Range.create(line, 0, line, 0), `${indent}\n`];
    for (const [place, key] of TYPED.split("").entries())
      yield [Range.create(line, indent.length + place, line, indent.length + place), key];
    yield [Range.create(line, 0, line + 1, 0), ""];
  }
}

/** `timing` is given the open file, and makes the work that is done again and again. */
async function latency(
  measure: string,
  path: string,
  timing: (server: Server, text: string) => () => Promise<void>,
): Promise<void> {
  const text = readFileSync(path, "utf8");
  await startParsers(GRAMMARS);
  const grammar = await Language.load(join(GRAMMARS, `tree-sitter-${path.endsWith(".py") ? "python" : "scala"}.wasm`));
  const parser = new Parser().setLanguage(grammar);
  const server = await Server.start(dirname(path));
  await server.open(path, text);
  const work = timing(server, text);
  const [edits, parses]: [number[], number[]] = [[], []];
  const end = performance.now() + PATIENCE_MS;
  for (let count = 0; count < WARM_UP + TIMED && (count < FEWEST || performance.now() < end); count++) {
    edits.push(await milliseconds(work));
    parses.push(await milliseconds(() => parser.parse(text)?.delete()));
  }
  await server.stop();
  const warm = Math.floor(edits.length / 4);
  printRatio(measure, [percentile(edits.slice(warm), 95), percentile(parses.slice(warm), 50)], "a bare parse");
}

export function editLatency(measure: string, path: string): Promise<void> {
  return latency(measure, path, (server, text) => {
    const keys = keystrokes(text);
    return () => server.edit(path, ...keys.next().value);
  });
}

const USES_A_FRAME = /^( *)(?:(?:val )?\w+ = )?(\w+)\.(?:write\b|(?:select|withColumn|where|join|groupBy)\()/;

function framesIn(text: string): { readonly line: number; readonly typed: string }[] {
  return text.split("\n").flatMap((code, line) => {
    const [, indent, name] = USES_A_FRAME.exec(code) ?? [];
    return name ? { line, typed: `${indent}${name}.select("` } : [];
  });
}

/** Begins a `select` above one use of a frame after another, with its quote and bracket left open. */
export async function completionLatency(measure: string, path: string): Promise<void> {
  let offered = 0;
  await latency(measure, path, (server, text) => {
    const uses = framesIn(text);
    let turn = 0;
    return async () => {
      const { line, typed } = uses[(++turn * 37) % uses.length] ?? { line: 0, typed: "" };
      await server.change(path, Range.create(line, 0, line, 0), `${typed}\n`);
      offered += await server.complete(path, { line, character: typed.length });
      await server.change(path, Range.create(line, 0, line + 1, 0), "");
    };
  });
  if (offered === 0) print("  No column was known there.");
}

/** Asks for columns while the check of the last keystroke is under way, as happens when typing in a slow file. */
export async function completionDuringCheck(measure: string, path: string): Promise<void> {
  const text = readFileSync(path, "utf8");
  const server = await Server.start(dirname(path));
  await server.open(path, text);
  const keys = keystrokes(text);
  const [waits, checks]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < FEW; turn++) {
    const [range, key] = keys.next().value;
    const checked = milliseconds(() => server.edit(path, range, key));
    await pause(TYPING_MS);
    waits.push(await milliseconds(() => server.complete(path, range.start)));
    await checked;
    checks.push(await milliseconds(() => server.edit(path, ...keys.next().value)));
  }
  await server.stop();
  printRatio(measure, [percentile(waits, 50), percentile(checks, 50)], "the check");
}

export async function largestFiles(projects: readonly string[]): Promise<void> {
  const files = projects
    .flatMap(sparkFilesUnder)
    .map((path) => ({ path, text: readFileSync(path, "utf8") }))
    .filter(({ text }) => framesIn(text).length > 0);
  for (const { path, text } of files.sort((a, b) => b.text.length - a.text.length).slice(0, 10)) {
    const where = `${basename(path)}, ${text.split("\n").length} lines, p95`;
    await editLatency(`An edit in ${where}`, path);
    await completionLatency(`Completion in ${where}`, path);
  }
}

export async function serverMemory(path: string): Promise<void> {
  const document = TextDocument.create(path, "", 0, readFileSync(path, "utf8"));
  const server = await Server.start(dirname(path));
  const keys = keystrokes(document.getText());
  let early = 0;
  for (let count = 0; count < MANY; count++) {
    if (count % EDITS_PER_OPEN === 0) await server.open(path, document.getText());
    const [range, text] = keys.next().value;
    TextDocument.update(document, [{ range, text }], count);
    await server.edit(path, range, text);
    if ((count + 1) % EDITS_PER_OPEN === 0) await server.close(path);
    if (count + 1 === WARM_UP) early = server.megabytes();
  }
  printRatio("The server's memory after 2,000 edits", [server.megabytes(), early], "that after 100", "MB");
  await server.stop();
}
