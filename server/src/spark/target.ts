export const PLATFORMS = ["spark", "databricks", "databricks-serverless", "glue", "fabric"] as const;
export type Platform = (typeof PLATFORMS)[number];

/** The Spark that the code will run on. */
export interface Target {
  /** `major.minor`, such as "3.5". */
  readonly version: string;
  readonly platform: Platform;
}

export const DEFAULT_TARGET: Target = { version: "3.5", platform: "spark" };

export function isAtLeast(target: Target, version: string): boolean {
  return target.version.localeCompare(version, "en", { numeric: true }) >= 0;
}

export function canCache(target: Target): boolean {
  return target.platform !== "databricks-serverless";
}
