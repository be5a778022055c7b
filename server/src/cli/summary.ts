import type { Finding } from "../project/finding";
import { applicableFix, type FixLevel } from "../project/fix-loop";
import type { Checked, Fixed } from "../project/workspace";
import { SEVERITIES } from "../rules/rule";
import { printable, relativePath } from "./terminal";

const MAX_NAMED_FILES = 3;

export interface Run {
  readonly checked: readonly Checked[];
  readonly fixed: readonly Fixed[];
  readonly unchecked: number;
}

export function checkSummary(run: Run): string {
  const accepted = run.checked.flatMap((file) => file.accepted).length;
  const findings = run.checked.flatMap((file) => file.findings);
  return lines([
    run.fixed.length > 0 && `Applied ${fixesIn(run.fixed)}.`,
    `Checked ${count(run.checked.length, "file")}: ${bySeverity(findings)}.`,
    accepted > 0 && `The baseline covers ${count(accepted, "more finding")}.`,
    fixable(findings),
    ...gaps(run),
  ]);
}

export function diffSummary(run: Run, level: FixLevel): string {
  const findings = run.checked.flatMap((file) => file.findings);
  const more = countFixable(findings, "unsafe") - countFixable(findings, level);
  return lines([
    run.fixed.length > 0 ? `Would apply ${fixesIn(run.fixed)}.` : "Nothing would change.",
    more > 0 && `--unsafe-fixes would add ${count(more, "fix", "fixes")}.`,
    ...gaps(run),
  ]);
}

function bySeverity(findings: readonly Finding[]): string {
  const parts = SEVERITIES.toReversed().flatMap((severity) => {
    const total = findings.filter((finding) => finding.severity === severity).length;
    return total === 0 ? [] : count(total, severity, severity === "info" ? severity : undefined);
  });
  return parts.join(", ") || "no findings";
}

function fixable(findings: readonly Finding[]): string | false {
  const safe = countFixable(findings, "safe");
  const all = countFixable(findings, "unsafe");
  const parts = [
    ...(safe > 0 ? [`--fix would apply ${count(safe, "fix", "fixes")}`] : []),
    ...(all > safe ? [`--fix --unsafe-fixes would apply ${count(all, "fix", "fixes")}`] : []),
  ];
  return parts.length > 0 && `${parts.join("; ")}.`;
}

function countFixable(findings: readonly Finding[], level: FixLevel): number {
  return findings.filter((finding) => applicableFix(finding, level)).length;
}

function fixesIn(fixed: readonly Fixed[]): string {
  const total = fixed.reduce((sum, file) => sum + file.applied, 0);
  return `${count(total, "fix", "fixes")} to ${count(fixed.length, "file")}`;
}

/** What the run did not see, so that a clean result is not taken for more than it is. */
function gaps({ checked, unchecked }: Run): (string | false)[] {
  const partial = checked.filter((file) => file.syntaxErrors > 0);
  const names = partial.slice(0, MAX_NAMED_FILES).map((file) => printable(relativePath(file.document.path)));
  if (partial.length > names.length) names.push(`and ${partial.length - names.length} more`);
  return [
    partial.length > 0 &&
      `${count(partial.length, "file was", "files were")} only partly read because of syntax errors: ${names.join(", ")}.`,
    unchecked > 0 && `${count(unchecked, "path")} could not be checked.`,
  ];
}

export function count(total: number, singular: string, plural = `${singular}s`): string {
  return `${total} ${total === 1 ? singular : plural}`;
}

function lines(candidates: readonly (string | false)[]): string {
  return `${candidates.filter(Boolean).join("\n")}\n`;
}
