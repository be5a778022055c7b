import { type Hover, MarkupKind, type Position } from "vscode-languageserver/node";
import type { Finding } from "../project/finding";
import { RULES } from "../rules/index";
import type { Safety } from "../rules/rule";
import { inlineMarkdown } from "./markdown";
import { findingsAt, rangeOf } from "./ranges";

const SAFETY_NOTES: Readonly<Record<Safety, string>> = {
  safe: "safe: the same rows",
  unsafe: "unsafe: the same rows, but with a trade-off or an assumption",
  manual: "manual: changes the result",
};

export function hoverAt(findings: readonly Finding[], position: Position): Hover | undefined {
  const here = findingsAt(findings, { start: position, end: position });
  const [first] = here;
  if (!first) return undefined;
  const value = here.map(explain).join("\n\n---\n\n");
  return { contents: { kind: MarkupKind.Markdown, value }, range: rangeOf(first.document, first) };
}

function explain(finding: Finding): string {
  const lesson = RULES.find((rule) => rule.name === finding.rule)?.lesson;
  const fixes = finding.fixes.map((fix) => `- **Fix:** ${inlineMarkdown(fix.title)} *(${SAFETY_NOTES[fix.safety]})*`);
  const heading = `**${finding.rule}**: ${inlineMarkdown(finding.message)}`;
  return [heading, lesson, fixes.join("\n")].filter(Boolean).join("\n\n");
}
