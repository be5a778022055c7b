import { createHash } from "node:crypto";
import type { Span } from "../../source/span";
import type { Sighting } from "../finding";

/**
 * Names a finding by what it is about, not where it is: its rule, its function, and the words of its statement. Moved
 * lines, comments, line breaks, quotes and brackets do not change it. Baselines store it, so it must stay as it is.
 */
export function fingerprintOf(finding: Sighting, comments: readonly Span[]): string {
  const { document, statement, rule, scope } = finding;
  let code = "";
  let from = statement.start;
  for (const comment of comments.filter(({ start }) => start >= statement.start && start < statement.end)) {
    code += `${document.text.slice(from, comment.start)} `;
    from = comment.end;
  }
  code += document.text.slice(from, Math.max(from, statement.end));
  const words =
    code
      .replaceAll(/^(#|\/\/) MAGIC/gm, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu) ?? [];
  const marked = document.text.slice(finding.start, finding.end).replaceAll(/[^\p{L}\p{N}_]/gu, "");
  return createHash("sha256")
    .update([rule, scope, marked, ...words].join(" "))
    .digest("hex")
    .slice(0, 16);
}
