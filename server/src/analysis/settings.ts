import type { Moment } from "../flow/execution";
import { stringOf } from "../flow/known";
import { dominates, onOnePath } from "../flow/paths";
import type { Action, Destination, Plan, Setting } from "../plan/plan";
import { eventsOf } from "./events";

export function settingsOf(plan: Plan): readonly Setting[] {
  return eventsOf(plan, "setting");
}

/** Those that the run itself makes. The rest are judged in the run that made them. */
export function ownSettingsOf(plan: Plan): Setting[] {
  return settingsOf(plan).filter(({ order }) => order >= plan.start);
}

/** The last setting of `key` in the same application as `beside`. */
export function settingBeside(plan: Plan, beside: Setting, key: string): Setting | undefined {
  return settingsOf(plan).findLast(
    (other) => other.key === key && (other.order < beside.order ? onOnePath(other, beside) : onOnePath(beside, other)),
  );
}

/** The value as Spark reads it, in lower case, where it is known. */
export function textOf(setting: Setting | undefined): string | undefined {
  return setting?.value.kind === "constant" ? String(setting.value.value).trim().toLowerCase() : undefined;
}

/** What a key may be set to by then: by the run itself, or else by how the project starts Spark. Unknown is undefined. */
export function valuesOf(plan: Plan, key: RegExp, at: Moment): (string | undefined)[] {
  const own = settingsOf(plan).filter(
    (setting) => key.test(setting.key) && setting.order < at.order && onOnePath(setting, at),
  );
  const last = own.findLastIndex((setting) => dominates(setting, at));
  const launched = last < 0 ? plan.launchSettings().filter((setting) => key.test(setting.key)) : [];
  return [...launched.map(({ value }) => value?.trim().toLowerCase()), ...own.slice(Math.max(last, 0)).map(textOf)];
}

/** The format that a write has, by its own word or by default. Undefined where that is not known. */
export function formatOf(plan: Plan, write: Action): string | undefined {
  const { format, options, isTable } = write.destination ?? {};
  if (format !== undefined || !options || options.known.has("format")) return format;
  if (!["save", "saveAsTable", "to_spark_io"].includes(write.method)) return undefined;
  const [set, ...others] = valuesOf(plan, /^spark\.sql\.sources\.default$/, write).map((value) => ({ value }));
  if (set) return others.every(({ value }) => value === set.value) ? set.value : undefined;
  const { platform } = plan.target;
  if (platform === "fabric") return isTable ? "delta" : undefined;
  return platform.startsWith("databricks") || /^\/(mnt|Volumes)\/|^dbfs:/.test(write.destination?.label ?? "")
    ? platform === "spark" || platform === "connect"
      ? undefined
      : "delta"
    : "parquet";
}

/** A dynamic overwrite replaces partitions once the job is over. Without partitions it deletes first all the same. */
export function overwriteMode(
  plan: Plan,
  write: Action,
  { partitioning, options }: Destination,
): "static" | "dynamic" | "unset" {
  if (!partitioning?.keys.length && !options.known.has("partition_cols")) return "static";
  const own = options.known.get("partitionoverwritemode");
  if (!own && options.hasOthers) return "dynamic";
  const modes = own ? [stringOf(own)?.toLowerCase()] : valuesOf(plan, /\.partitionOverwriteMode$/, write);
  if (modes.length === 0) return "unset";
  return modes.every((mode) => mode === "static") ? "static" : "dynamic";
}

export function isLocalMaster(master: string | undefined): boolean {
  return /^local(\[|$)/.test(master ?? "");
}
