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
  return rankOf(target.version) >= rankOf(version);
}

function rankOf(version: string): number {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major * 1000 + minor;
}

export function canCache(target: Target): boolean {
  return target.platform !== "databricks-serverless";
}
