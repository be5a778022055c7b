import type { Language } from "./document";
import type { Span } from "./span";

// Patterns for the strings and comments that mislead a search of code. They have no capturing group.

const { raw } = String;

function quoted(mark: string): string {
  const long = raw`${mark}{3}[^${mark}\\]*(?:(?:\\[^]|${mark}(?!${mark}{2}))[^${mark}\\]*)*${mark}{3}`;
  return raw`${long}|${mark}[^${mark}\\\n]*(?:\\\r?[^][^${mark}\\\n]*)*${mark}?`;
}

/** Without a prefix. In Python, one that is never closed ends with its line. */
export const STRING: Readonly<Record<Language, string>> = {
  python: `(?:${quoted('"')}|${quoted("'")})`,
  scala: raw`(?:"{3}[^]*?"{3,}|"[^"\\\n]*(?:\\[^][^"\\\n]*)*"|'\\?.')`,
};

export const COMMENT: Readonly<Record<Language, string>> = {
  python: raw`#[^\r\n]*`,
  // A block may hold another.
  scala: raw`(?://[^\r\n]*|/\*(?:/\*[^]*?\*/|[^])*?(?:\*/|$(?![^])))`,
};

const PROSE: Readonly<Record<Language, RegExp>> = {
  python: new RegExp(`(${STRING.python})|${COMMENT.python}`, "g"),
  scala: new RegExp(`(${STRING.scala})|(?<!\\S)${COMMENT.scala} *|${COMMENT.scala}`, "g"),
};

/** Offsets are not kept. */
export function withoutComments(text: string, language: Language): string {
  let [code, from] = ["", 0];
  // `replace` would hold every string of the file at once.
  for (const { index, 0: prose, 1: string } of text.matchAll(PROSE[language])) {
    if (string === undefined) [code, from] = [code + text.slice(from, index), index + prose.length];
  }
  return code + text.slice(from);
}

/** A stretch of parsed text without its comments, and without a notebook's marks. */
export function codeIn(text: string, span: Span, comments: readonly Span[]): string {
  let [code, from] = ["", span.start];
  for (const comment of comments.filter(({ start }) => start >= span.start && start < span.end)) {
    code += `${text.slice(from, comment.start)} `;
    from = comment.end;
  }
  return withoutMagicMarks(code + text.slice(from, Math.max(from, span.end)));
}

/** A saved notebook has some of its code behind these marks, where it looks like a comment. */
export function withoutMagicMarks(text: string): string {
  return text.replaceAll(/^(#|\/\/) MAGIC/gm, "");
}
