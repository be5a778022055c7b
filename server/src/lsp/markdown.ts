const CODE_SPAN_OR_MARKUP = /`[^`]+`|[\\`*_[\]<>&~|#$@]|:(?=\/\/)|(?<=www)\./g;

/** Markdown for a message that quotes the user's code between backticks: code stays code, and nothing becomes markup. */
export function inlineMarkdown(text: string): string {
  return text
    .replaceAll(/\s+/g, " ")
    .replaceAll(CODE_SPAN_OR_MARKUP, (match) => (match.length > 1 ? match : `\\${match}`));
}

export function codeSpan(text: string): string {
  return `\`${text.replaceAll(/[\s`]+/g, " ")}\``;
}

/** One paragraph, which takes less room than a list. */
export function lines(markdown: readonly string[]): string {
  return markdown.join("  \n");
}
