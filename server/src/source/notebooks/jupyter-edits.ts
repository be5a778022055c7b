import { visit } from "jsonc-parser";
import { lastAtOrBefore } from "../document";
import { applyEdits, type Span, type TextEdit } from "../span";

/** One JSON string of a cell's source: where it is in the file, without its quotes, and what it says. */
interface Piece extends Span {
  readonly value: string;
  /** The source is a list of lines, not one string. */
  readonly isLine: boolean;
}

/** Leads from a notebook's text back to its JSON, which is scanned only when that is first needed. */
export class SourceMap {
  private pieces: Map<number, Piece[]> | undefined;

  constructor(
    private readonly content: string,
    private readonly sources: readonly Span[],
  ) {}

  offsetInFile(offset: number): number {
    const { pieces, start } = this.cellAt(offset);
    return offsetAmong(this.content, pieces, offset - start);
  }

  /** Touches no byte but those that the edits replace. */
  edit(edits: readonly TextEdit[]): string {
    const inJson = edits.map((edit): TextEdit => {
      const { pieces } = this.cellAt(edit.start);
      const lines = pieces[0]?.isLine ? edit.text.split(/(?<=\n)/) : [edit.text];
      if (pieces[0]?.isLine && edit.text.endsWith("\n")) lines.push("");
      const text = lines
        .map((line) => JSON.stringify(line).slice(1, -1))
        .join(`"${separatorOf(this.content, pieces)}"`);
      return { start: this.offsetInFile(edit.start), end: this.offsetInFile(edit.end), text };
    });
    return applyEdits(this.content, inJson);
  }

  private cellAt(offset: number): { pieces: readonly Piece[]; start: number } {
    const cell = lastAtOrBefore(this.sources, offset, ({ start }) => start);
    this.pieces ??= piecesByCell(this.content);
    return { pieces: this.pieces.get(cell) ?? [], start: this.sources[cell]?.start ?? 0 };
  }
}

function piecesByCell(content: string): Map<number, Piece[]> {
  const pieces = new Map<number, Piece[]>();
  // The scanner takes no byte-order mark, and offsets must stay.
  visit(content.replace(/^\uFEFF/, " "), {
    onLiteralValue: (value: unknown, offset, length, _line, _column, pathOf) => {
      const path = pathOf();
      const [list, cell, key, line] = path[0] === "worksheets" && path[1] === 0 ? path.slice(2) : path;
      if (
        list !== "cells" ||
        typeof cell !== "number" ||
        (key !== "source" && key !== "input") ||
        typeof value !== "string"
      )
        return;
      const own = pieces.get(cell) ?? [];
      own.push({ start: offset + 1, end: offset + length - 1, value, isLine: line !== undefined });
      pieces.set(cell, own);
    },
  });
  return pieces;
}

function offsetAmong(content: string, pieces: readonly Piece[], offset: number): number {
  let remaining = offset;
  for (const piece of pieces) {
    if (remaining >= piece.value.length && piece !== pieces.at(-1)) {
      remaining -= piece.value.length;
      continue;
    }
    let at = piece.start;
    for (; remaining > 0; remaining--) at += content[at] !== "\\" ? 1 : content[at + 1] === "u" ? 6 : 2;
    return at;
  }
  throw new Error("an edit lies in a cell that has no source");
}

/** What the file puts between two lines of a source. */
function separatorOf(content: string, [first, second]: readonly Piece[]): string {
  if (first && second) return content.slice(first.end + 1, second.start - 1);
  const opening = (first?.start ?? 1) - 1;
  return `,${content.slice(content.lastIndexOf("[", opening) + 1, opening)}`;
}
