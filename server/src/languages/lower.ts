import type { Block, Module } from "../ir/nodes";
import type { Cell, Document, Language } from "../source/document";
import { MAX_CODE_CHARACTERS } from "../source/limits";
import { Refusal } from "../source/refusal";
import type { Span } from "../source/span";
import { block, type Lowerers, Lowering } from "./lowering";
import { parse } from "./parsers";
import * as python from "./python/expressions";
import { STATEMENTS } from "./python/statements";
import { DEFINITIONS } from "./scala/definitions";
import * as scala from "./scala/expressions";

interface FrontEnd {
  readonly lowerers: Lowerers;
  readonly links: ReadonlySet<string>;
  /** Works round the grammar, keeping every offset. Text is read from the original. */
  repair(code: string): string;
}

const FRONT_ENDS: Readonly<Record<Language, FrontEnd>> = {
  python: { lowerers: { ...python.EXPRESSIONS, ...STATEMENTS }, links: python.LINKS, repair: (code) => code },
  scala: {
    lowerers: { ...scala.EXPRESSIONS, ...DEFINITIONS },
    links: scala.LINKS,
    // The grammar cannot read `$"column"` or ML's `$(param)`.
    repair: (code) => code.replace(/(?<!\$)\$(?=["(])/g, "S"),
  },
};

export function lowerDocument(document: Document): Module {
  if (document.text.length > MAX_CODE_CHARACTERS) {
    throw new Refusal(`it holds more than the limit of ${MAX_CODE_CHARACTERS.toLocaleString("en")} characters of code`);
  }
  const cells = document.cells.map((cell) => lowerCell(document, cell));
  return {
    document,
    cells: cells.map((cell) => cell.root),
    packages: cells.flatMap((cell) => cell.lowering.packages),
    imports: cells.flatMap((cell) => cell.lowering.imports),
    comments: cells.flatMap((cell) => cell.comments),
    syntaxErrors: cells.flatMap((cell) => cell.errors),
  };
}

interface LoweredCell {
  readonly root: Block;
  readonly lowering: Lowering;
  readonly comments: readonly Span[];
  readonly errors: readonly Span[];
}

function lowerCell(document: Document, cell: Cell): LoweredCell {
  const frontEnd = FRONT_ENDS[cell.language];
  const { root, comments, errors } = parse(cell.language, frontEnd.repair(cell.code), cell.start);
  const lowering = new Lowering(document.text, frontEnd.lowerers, frontEnd.links);
  const node = lowering.lower(root);
  const statements = node.kind === "block" ? node.statements : node.kind === "unknown" ? node.children : [node];
  return { root: block(cell, statements), lowering, comments, errors };
}
