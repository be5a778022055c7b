import type { Module, Node } from "../ir/nodes";
import type { Span, TextEdit } from "../source/span";
import { INDENT } from "../source/document";

/** Reads and keeps the form of a module's text: its indentation, line ends and quotes. */
export class Layout {
  readonly text: string;
  readonly eol: string;

  constructor(readonly module: Module) {
    this.text = module.document.text;
    this.eol = /\r\n|\n|\r/.exec(this.text)?.[0] ?? "\n";
  }

  of({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  lineStart(offset: number): number {
    let start = offset;
    while (start > 0 && !"\r\n\uFEFF".includes(this.text.charAt(start - 1))) start--;
    return start;
  }

  lineEnd(offset: number): number {
    const ends = /[\r\n]|$/g;
    ends.lastIndex = offset;
    return ends.exec(this.text)?.index ?? this.text.length;
  }

  indentAt(offset: number): string {
    return INDENT.exec(this.text.slice(this.lineStart(offset), this.lineEnd(offset)))?.[0] ?? "";
  }

  startsLine(offset: number): boolean {
    return this.lineStart(offset) + this.indentAt(offset).length === offset;
  }

  /** New lines above a statement, and above the comments that belong to it. */
  before(statement: Span, lines: readonly string[]): TextEdit | undefined {
    if (!this.startsLine(statement.start)) return undefined;
    const indent = this.indentAt(statement.start);
    let start = statement.start;
    for (const comment of this.module.comments.toReversed()) {
      if (comment.end > start) continue;
      const isAttached =
        this.of({ start: comment.end, end: start }).replace(/^\r?\n|^\r/, "") === indent &&
        this.startsLine(comment.start);
      if (
        !isAttached ||
        this.indentAt(comment.start) !== indent ||
        this.lineStart(comment.start) <= this.cellStart(statement)
      )
        break;
      start = comment.start;
    }
    return insert(start, lines.map((line) => line + this.eol + indent).join(""));
  }

  private cellStart({ start }: Span): number {
    return this.module.cells.findLast((cell) => cell.start <= start)?.start ?? 0;
  }

  /** New lines below a statement, which must have its lines to itself. */
  after(statement: Span, lines: readonly string[]): TextEdit | undefined {
    const last = statement.start + this.of(statement).trimEnd().length;
    const end = this.lineEnd(last);
    if (!this.startsLine(statement.start) || !/^[\s;]*(#.*|\/\/.*)?$/.test(this.of({ start: last, end })))
      return undefined;
    const indent = this.indentAt(statement.start);
    return insert(end, lines.map((line) => this.eol + indent + line).join(""));
  }

  /** A name that the module does not use yet. */
  freshName(wanted: string): string {
    let name = wanted;
    for (let suffix = 2; new RegExp(`(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`).test(this.text); suffix++)
      name = `${wanted}${suffix}`;
    return name;
  }

  /** Text can be added to the end of it without brackets. */
  static isChainable(node: Node): boolean {
    const method = node.kind === "call" ? node.callee : node;
    if (method.kind === "member" && method.infix) return false;
    return (
      ["name", "member", "call", "index"].includes(node.kind) ||
      (node.kind === "operator" && node.operator === "brackets")
    );
  }
}

export function insert(at: number, text: string): TextEdit {
  return { start: at, end: at, text };
}

export function replace({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}
