import type { Block, Module, Node, Part } from "../ir/nodes";
import { MAX_CODE_CHARACTERS } from "../limits";
import type { Cell, Document, Language } from "../source/document";
import { Refusal } from "../source/refusal";
import type { Span } from "../source/span";
import type { Parsed } from "./copy-tree";
import { readLaunches } from "./launch/read";
import { block, type Lowerers, Lowering } from "./lowering";
import { parseCell } from "./parse-cell";
import { type FirstParse, Parsing } from "./parsers";
import { PYTHON_EXPRESSIONS, PYTHON_LINKS } from "./python/expressions";
import { STATEMENTS } from "./python/statements";
import { DEFINITIONS } from "./scala/definitions";
import { SCALA_EXPRESSIONS, SCALA_LINKS } from "./scala/expressions";

interface FrontEnd {
  readonly lowerers: Lowerers;
  readonly links: ReadonlySet<string>;
}

const FRONT_ENDS: Readonly<Record<Language, FrontEnd>> = {
  python: {
    lowerers: { ...PYTHON_EXPRESSIONS, ...STATEMENTS },
    links: PYTHON_LINKS,
  },
  scala: {
    lowerers: { ...SCALA_EXPRESSIONS, ...DEFINITIONS },
    links: SCALA_LINKS,
  },
};

/** What may save some of the parsing. */
export interface Aids {
  /** What another thread has made of a cell, if anything. */
  readonly parsed?: (cell: Cell) => FirstParse | undefined;
  /** Another version of the document has been parsed. */
  readonly isEdited?: boolean;
}

export function lowerDocument(document: Document, aids: Aids = {}): Module {
  if (document.text.length > MAX_CODE_CHARACTERS) {
    throw new Refusal(`it holds more than the limit of ${MAX_CODE_CHARACTERS.toLocaleString("en")} characters of code`);
  }
  const lowered = new Map(
    document.cells.flatMap((cell) => (isCode(cell) ? [[cell as Cell, lowerCell(cell, aids)] as const] : [])),
  );
  const all = [...lowered.values()];
  const launches = new Map(document.cells.map((cell) => [cell, readLaunches(cell)]));
  const parts: Part[] = [];
  const moduleFor = (language: Language): Module => {
    const own = [...lowered].flatMap(([cell, each]) => (cell.language === language ? [each] : []));
    return {
      document: language === document.language ? document : document.inLanguage(language),
      cells: own.map((cell) => cell.root),
      parts,
      packages: own.flatMap((cell) => cell.lowering.packages),
      imports: own.flatMap((cell) => cell.lowering.imports),
      comments: document.cells.flatMap(
        (cell) => (lowered.get(cell) ?? launches.get(cell))?.comments ?? sqlComments(cell),
      ),
      syntaxErrors: all.flatMap((cell) => cell.errors),
    };
  };
  const module = moduleFor(document.language);
  let guest: Module | undefined;
  for (const cell of document.cells) {
    const root = lowered.get(cell)?.root;
    const applications = launches.get(cell)?.applications;
    if (applications) parts.push({ kind: "launch", applications });
    else if (!isCode(cell))
      parts.push({ kind: cell.language === "sql" ? "sql" : "run", node: markerOf(cell), text: cell.code });
    else if (root)
      parts.push({
        kind: "code",
        block: root,
        module: cell.language === document.language ? module : (guest ??= moduleFor(cell.language)),
      });
  }
  return module;
}

export function isCode(cell: Cell): cell is Cell & { language: Language } {
  return cell.language === "python" || cell.language === "scala";
}

function sqlComments({ code, start }: Cell): Span[] {
  return Array.from(code.matchAll(/--.*/g), ({ index, 0: text }) => ({
    start: start + index,
    end: start + index + text.length,
  }));
}

function markerOf({ code, start, end, language }: Cell): Node {
  const word = language === "sql" ? /^\s*(\w+)/dm.exec(code)?.indices?.[1] : undefined;
  return { kind: "unknown", start: start + (word?.[0] ?? 0), end: word ? start + word[1] : end, children: [] };
}

interface LoweredCell {
  readonly root: Block;
  readonly lowering: Lowering;
  readonly comments: readonly Span[];
  readonly errors: readonly Span[];
}

/** The syntax of a few statements on their own. */
export function parseExcerpt(language: Language, code: string): Parsed {
  return parseCell(new Parsing(language), code, 0);
}

function lowerCell(cell: Cell & { language: Language }, { parsed, isEdited }: Aids): LoweredCell {
  const frontEnd = FRONT_ENDS[cell.language];
  const { root, comments, errors } = parseCell(
    new Parsing(cell.language, isEdited),
    cell.code,
    cell.start,
    parsed?.(cell),
  );
  const lowering = new Lowering(cell, frontEnd.lowerers, frontEnd.links);
  const node = lowering.lower(root);
  const statements = node.kind === "block" ? node.statements : node.kind === "unknown" ? node.children : [node];
  return { root: block(cell, statements), lowering, comments, errors };
}
