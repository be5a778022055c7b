import type { Finding } from "../../project/finding";
import { applicableFix } from "../../project/fix-loop";
import { groupBy } from "../../source/group-by";
import { jsonText } from "./json";

/** How many findings each rule has, most first. */
export function statistics(findings: readonly Finding[], asJson: boolean): string {
  const rows = Array.from(
    groupBy(findings, ({ rule }) => [rule]),
    ([rule, own]) => ({
      rule,
      count: own.length,
      fixable: own.filter((finding) => applicableFix(finding, "unsafe")).length,
    }),
  ).sort((a, b) => b.count - a.count || a.rule.localeCompare(b.rule));
  if (asJson) return jsonText(rows);
  const [digits, width] = [String(rows[0]?.count).length, Math.max(...rows.map(({ rule }) => rule.length))];
  return rows
    .map(
      ({ rule, count, fixable }) =>
        `${`${String(count).padStart(digits)}  ${rule.padEnd(width)}  ${fixable > 0 ? `${fixable} fixable` : ""}`.trimEnd()}\n`,
    )
    .join("");
}
