import type { Lineage, Setting } from "../model";
import { onOnePath } from "./paths";

export function settingsOf(lineage: Lineage): Setting[] {
  return lineage.events.filter((event) => event.kind === "setting");
}

/** Those that the run itself makes. The rest are judged in the run that made them. */
export function ownSettingsOf(lineage: Lineage): Setting[] {
  return settingsOf(lineage).filter(({ order }) => order >= lineage.start);
}

/** The last setting of `key` in the same application as `beside`. */
export function settingBeside(lineage: Lineage, beside: Setting, key: string): Setting | undefined {
  return settingsOf(lineage).findLast(
    (other) => other.key === key && (other.order < beside.order ? onOnePath(other, beside) : onOnePath(beside, other)),
  );
}

/** The value as Spark reads it, in lower case, where it is known. */
export function textOf(setting: Setting | undefined): string | undefined {
  return setting?.value.kind === "constant" ? String(setting.value.value).trim().toLowerCase() : undefined;
}
