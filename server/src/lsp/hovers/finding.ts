import type { Finding } from "../../project/finding";
import { RULES } from "../../rules/index";
import type { Safety } from "../../rules/rule";
import type { Client } from "../client";
import { conceptLink, pageUri } from "../links";
import { inlineMarkdown, lines } from "../markdown";

const FIX_LABELS: Readonly<Record<Safety, string>> = {
  safe: "Safe fix",
  unsafe: "Unsafe fix",
  manual: "Fix that changes the result",
};

/** What the diagnostic does not say. */
export function explainFinding(client: Client, finding: Finding): string {
  const rule = RULES.find(({ name }) => name === finding.rule);
  const fixes = finding.fixes.map((fix) => `**${FIX_LABELS[fix.safety]}:** ${inlineMarkdown(fix.title)}`);
  if (!rule) return lines(fixes);
  const links = `**Learn more:** ${conceptLink(client, rule.concept)} · [${rule.name}](${pageUri(client, rule.name)})`;
  return `${rule.lesson}\n\n${lines([`**Measured on Spark:** ${rule.measured}`, ...fixes, links])}`;
}
