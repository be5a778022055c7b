import { RULES } from "../../rules/index";
import type { Finding } from "../finding";
import type { Config } from "./config";
import { ConfigError, unknownName } from "./config-error";

/** The command line's choice of rules, which outranks the config's. */
export interface Selection {
  /** Only these, even if the config turns them off. */
  readonly select?: readonly string[];
  readonly ignore?: readonly string[];
}

export function validateSelection(selection: Selection): void {
  const valid = RULES.map((rule) => rule.name);
  for (const option of ["select", "ignore"] as const) {
    const unknown = selection[option]?.find((name) => !valid.includes(name));
    if (unknown !== undefined) throw new ConfigError(`--${option}: ${unknownName("rule", unknown, valid)}`);
  }
}

/** The findings of the enabled rules, at their configured severities. */
export function selectFindings(findings: readonly Finding[], config: Config, selection: Selection): Finding[] {
  return findings.flatMap((finding) => {
    const level = config.levels.get(finding.rule);
    const selected = selection.select?.includes(finding.rule) ?? level !== "off";
    if (!selected || selection.ignore?.includes(finding.rule)) return [];
    return level === undefined || level === "off" || finding.inTest ? finding : { ...finding, severity: level };
  });
}
