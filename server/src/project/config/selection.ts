import { DESCRIPTIONS, RULE_NAMES } from "../../rules/index";
import type { Sighting } from "../finding";
import type { Level } from "./config";
import { ConfigError, unknownName } from "./config-error";

/** The command line's choice of rules, which outranks the config's. */
export interface Selection {
  /** Only these, even if the config turns them off. */
  readonly select?: readonly string[];
  readonly ignore?: readonly string[];
}

export function validateSelection(selection: Selection): void {
  for (const option of ["select", "ignore"] as const) {
    const unknown = selection[option]?.find((name) => !RULE_NAMES.includes(name));
    if (unknown !== undefined) throw new ConfigError(`--${option}: ${unknownName("rule", unknown, RULE_NAMES)}`);
  }
}

export function isEnabled(rule: string, levels: ReadonlyMap<string, Level>, selection: Selection): boolean {
  const isOn = levels.has(rule)
    ? levels.get(rule) !== "off"
    : !DESCRIPTIONS.some(({ name, isOptional }) => name === rule && isOptional);
  return (selection.select?.includes(rule) ?? isOn) && !selection.ignore?.includes(rule);
}

export function atConfiguredLevel(finding: Sighting, levels: ReadonlyMap<string, Level>): Sighting {
  const level = levels.get(finding.rule);
  return level === undefined || level === "off" || finding.inTest ? finding : { ...finding, severity: level };
}
