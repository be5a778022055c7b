/** Shorter code is parsed whole in a few milliseconds. */
const MIN_CHARACTERS = 20_000;

function quoted(mark: string): string {
  return (
    String.raw`${mark}{3}[^${mark}\\]*(?:(?:\\[^]|${mark}(?!${mark}{2}))[^${mark}\\]*)*(?:${mark}{3})?` +
    String.raw`|${mark}[^${mark}\\\n]*(?:\\\r?[^][^${mark}\\\n]*)*${mark}?`
  );
}

const STRING_OR_COMMENT = new RegExp(`${quoted('"')}|${quoted("'")}|#[^\\n]*|\\\\\\r?[^]`, "y");
const DEFINITION = /(?:def|class|async def) /y;
const STATEMENT = /(?!(?:else|elif|except|finally)\b)[A-Za-z_@]/y;

function matchesAt(pattern: RegExp, code: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(code);
}

/**
 * Where long code can be cut into sections that parse on their own: before top-level statements that follow a blank
 * line. An edit then has one section parsed again, and a bracket that is not closed yet ends at the next definition.
 */
export function sectionStarts(code: string, minCharacters: number = MIN_CHARACTERS): number[] {
  const starts = [0];
  if (code.length < minCharacters) return starts;
  let depth = 0;
  let followsBlank = false;
  let followsDecorator = code.startsWith("@");
  for (let at = 0; at < code.length; at++) {
    const character = code.charAt(at);
    if (character === "#" || character === '"' || character === "'" || character === "\\") {
      if (matchesAt(STRING_OR_COMMENT, code, at)) at = STRING_OR_COMMENT.lastIndex - 1;
    } else if (character === "(" || character === "[" || character === "{") depth++;
    else if (character === ")" || character === "]" || character === "}") depth = Math.max(0, depth - 1);
    else if (character === "\n") {
      const next = code.charAt(at + 1);
      if (next === "\n" || next === "\r") followsBlank = true;
      else if (next !== "#") {
        if (matchesAt(DEFINITION, code, at + 1)) depth = 0;
        if (depth === 0 && followsBlank && !followsDecorator && matchesAt(STATEMENT, code, at + 1)) starts.push(at + 1);
        if (depth === 0 && next > " ") followsDecorator = next === "@";
        followsBlank = false;
      }
    }
  }
  return starts;
}
