import { applyEdits, type Span, type TextEdit } from "./span";

export type Language = "python" | "scala";

/** A stretch of a document that is parsed on its own. An ordinary file is one cell. */
export interface Cell extends Span {
  readonly language: Language;
  /** The cell's text with everything that is not code blanked, so that offsets still match. */
  readonly code: string;
}

/** Lines and columns count from 1, columns in UTF-16 units. */
export interface Position {
  /** Only where the file stores its cells apart. `line` then counts within the cell. */
  readonly cell?: number;
  readonly line: number;
  readonly column: number;
}

export class Document {
  private lineStarts: number[] | undefined;

  constructor(
    /** Absolute. */
    readonly path: string,
    readonly language: Language,
    /** What every span refers to. */
    readonly text: string,
    readonly cells: readonly Cell[],
    /** Its cells are run by hand, in any order and more than once. */
    readonly isNotebook: boolean = false,
  ) {}

  position(offset: number): Position {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    const line = lastAtOrBefore(this.lineStarts, offset);
    return { line: line + 1, column: offset - (this.lineStarts[line] ?? 0) + 1 };
  }

  /** The file's new content after the edits. */
  edited(edits: readonly TextEdit[]): string {
    return applyEdits(this.text, edits);
  }
}

export function lastAtOrBefore(sorted: readonly number[], offset: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
