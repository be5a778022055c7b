import { visit } from "jsonc-parser";
import { lastAtOrBefore } from "../document";
import { applyEdits, type Span, type TextEdit } from "../span";

/** One JSON string of a cell's source: where it is in the file, without its quotes, and what it says. */
interface Piece extends Span {
  readonly value: string;
  /** The source is a list of lines, not one string. */
  readonly isLine: boolean;
}

/** Makes edits to a notebook's text in its JSON, and touches no byte but those that they replace. */
export function editSources(content: string, sources: readonly Span[], edits: readonly TextEdit[]): string {
  const pieces = piecesByCell(content);
  const starts = sources.map(({ start }) => start);
  const inJson = edits.map((edit): TextEdit => {
    const cell = lastAtOrBefore(starts, edit.start);
    const own = pieces.get(cell) ?? [];
    const [start, end] = [edit.start, edit.end].map((offset) =>
      offsetInFile(content, own, offset - (starts[cell] ?? 0)),
    );
    const lines = own[0]?.isLine ? edit.text.split(/(?<=\n)/) : [edit.text];
    if (own[0]?.isLine && edit.text.endsWith("\n")) lines.push("");
    const text = lines.map((line) => JSON.stringify(line).slice(1, -1)).join(`"${separatorOf(content, own)}"`);
    return { start: start ?? 0, end: end ?? 0, text };
  });
  return applyEdits(content, inJson);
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

function offsetInFile(content: string, pieces: readonly Piece[], offset: number): number {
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
