import type { Lineage } from "../lineage/model";
import { RULES } from "./index";
import type { Report, Rule } from "./rule";

/** Every rule's reports, with one for each cause: the more specific rule speaks. */
export function reportsOn(lineage: Lineage): { rule: Rule; report: Report }[] {
  const byRule = new Map(RULES.map((rule) => [rule.name, [...rule.check(lineage)]]));
  const causesOf = ({ site, blames = [] }: Report): unknown[] => [site.node, ...blames.map(({ plan }) => plan)];
  return RULES.flatMap((rule) => {
    const taken = new Set(rule.yieldsTo?.flatMap((name) => byRule.get(name) ?? []).flatMap(causesOf));
    const own = byRule.get(rule.name) ?? [];
    return own
      .filter((report) => !causesOf(report).some((cause) => taken.has(cause)))
      .map((report) => ({ rule, report }));
  });
}
