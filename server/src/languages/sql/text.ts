export interface Statement {
  /** Without comments, other than hints. */
  readonly text: string;
  /** The same, with strings and whatever is inside brackets blanked: the statement's own keywords. */
  readonly outline: string;
}

const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\x60[^\x60]*\x60`;
const COMMENTS = new RegExp(String.raw`(${QUOTED})|--.*|/\*(?!\+)[^]*?\*/`, "g");
const STRINGS = new RegExp(String.raw`${QUOTED}|/\*[^]*?\*/`, "g");

export function splitStatements(source: string): Statement[] {
  const text = source.replace(COMMENTS, (_, quoted: string | undefined) => quoted ?? " ");
  const outline = outlineOf(text);
  return Array.from(outline.matchAll(/[^;\s][^;]*/g), ({ index, 0: own }) => ({
    text: text.slice(index, index + own.length),
    outline: own,
  }));
}

function outlineOf(text: string): string {
  let depth = 0;
  return text
    .replace(STRINGS, (quoted) => "?".repeat(quoted.length))
    .replace(/[()]|[^()]+/g, (piece) => {
      if (piece === ")") depth = Math.max(0, depth - 1);
      const isInside = depth > 0;
      if (piece === "(") depth++;
      return isInside ? " ".repeat(piece.length) : piece;
    });
}
