import type { Finding } from "../../project/finding";
import { RULES } from "../../rules/index";
import type { Safety } from "../../rules/rule";
import { conceptLink, pageUri, placeLink } from "../links";
import { inlineMarkdown, lines } from "../markdown";
import type { Session } from "../session";

const FIX_LABELS: Readonly<Record<Safety, string>> = {
  safe: "Safe fix",
  unsafe: "Unsafe fix",
  manual: "Fix that changes the result",
};

/** What the diagnostic's message does not say. */
export function explainFinding({ files, client }: Session, finding: Finding): string {
  const rule = RULES.find(({ name }) => name === finding.rule);
  const steps = finding.related.map((step) => {
    const [message, link] = [inlineMarkdown(step.message), placeLink(files, step, finding)];
    return message.endsWith(" here") ? `${message.slice(0, -"here".length)}on ${link}` : `${message} (${link})`;
  });
  const rows = [
    steps.length > 0 && `**Here:** ${steps.join(" → ")}`,
    rule && `**Why:** ${rule.lesson}`,
    rule && `**Measured on Spark:** ${rule.measured}`,
    ...finding.fixes.map((fix) => `**${FIX_LABELS[fix.safety]}:** ${inlineMarkdown(fix.title)}`),
    rule && `**Learn more:** ${conceptLink(client, rule.concept)} · [${rule.name}](${pageUri(client, rule.name)})`,
  ];
  return lines(rows.filter((row) => typeof row === "string"));
}
