import { applyEdits, type Span, type TextEdit } from "./span";

export type Language = "python" | "scala";

export type Vendor = "databricks" | "fabric";

/** A stretch of a document that is parsed on its own. An ordinary file is one cell. */
export interface Cell extends Span {
  /** The code of a `run` cell is the path that `%run` names. */
  readonly language: Language | "sql" | "run" | "configure" | "shell" | "properties";
  /** The cell's text with everything that is not code blanked, so that offsets still match. */
  readonly code: string;
}

export interface Layout {
  readonly cells: readonly Cell[];
  /** Its cells are run by hand, in any order and more than once. */
  readonly isNotebook?: boolean;
  /** The platform that saved the notebook. */
  readonly vendor?: Vendor | undefined;
}

/** Lines and columns count from 1, columns in UTF-16 units. */
export interface Position {
  /** Only where the file stores its cells apart. `line` then counts within the cell. */
  readonly cell?: number;
  readonly line: number;
  readonly column: number;
}

/** Indentation, which in a Databricks cell of another language starts with a comment marker. */
export const INDENT = /^(?:(?:#|\/\/) MAGIC ?)?[ \t]*/;

export class Document {
  private lineStarts: number[] | undefined;

  constructor(
    /** Absolute. */
    readonly path: string,
    readonly language: Language,
    /** What every span refers to. */
    readonly text: string,
    /** A function is asked when first needed, which a file with a cached answer never is. */
    private layout: Layout | (() => Layout),
  ) {}

  private get laidOut(): Layout {
    return typeof this.layout === "function" ? (this.layout = this.layout()) : this.layout;
  }

  get cells(): readonly Cell[] {
    return this.laidOut.cells;
  }

  get isNotebook(): boolean {
    return this.laidOut.isNotebook ?? false;
  }

  get vendor(): Vendor | undefined {
    return this.laidOut.vendor;
  }

  /** What its layout rests on apart from its path and text, as JSON. */
  get makeUp(): unknown {
    return this.language;
  }

  position(offset: number): Position {
    this.lineStarts ??= lineStartsIn(this.text);
    const line = lastAtOrBefore(this.lineStarts, offset, (start) => start);
    // A byte-order mark takes no column.
    const start = line === 0 && offset > 0 && this.text.startsWith("\uFEFF") ? 1 : (this.lineStarts[line] ?? 0);
    return { line: line + 1, column: offset - start + 1 };
  }

  /** In the file as it is stored, for tools that know nothing of cells. */
  filePosition(offset: number): Position {
    return this.position(offset);
  }

  /** The stretches of `text` that an editor holds as separate documents. */
  get sources(): readonly Span[] {
    return [{ start: 0, end: this.text.length }];
  }

  /** What ends the line at `offset`. The last line of a file or a cell has the end of the line above. */
  lineBreakAt(offset: number): string {
    const { sources } = this;
    const source = sources[lastAtOrBefore(sources, offset, ({ start }) => start)];
    const own = /\r\n?|\n/.exec(this.text.slice(offset, source?.end));
    return (
      own?.[0] ??
      this.text
        .slice(source?.start, offset)
        .match(/\r\n?|\n/g)
        ?.at(-1) ??
      "\n"
    );
  }

  /** The same file, as its cells in another language see it. */
  inLanguage(language: Language): Document {
    return Object.assign(Object.create(this) as Document, { language });
  }

  /** The file's new content after the edits. */
  edited(edits: readonly TextEdit[]): string {
    return applyEdits(this.text, edits);
  }
}

function lineStartsIn(text: string): number[] {
  const [starts, lineBreak] = [[0], /\r\n?|\n/g];
  // Unlike `matchAll`, this makes no array for each line.
  while (lineBreak.test(text)) starts.push(lineBreak.lastIndex);
  return starts;
}

/** The place of the last item that starts no later than `offset`, or 0. */
export function lastAtOrBefore<T>(sorted: readonly T[], offset: number, startOf: (item: T) => number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (startOf(sorted[middle] as T) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
