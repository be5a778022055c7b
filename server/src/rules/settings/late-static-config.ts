import { ownSettingsOf, settingBeside, textOf } from "../../analysis/settings";
import { isFixedAtStart } from "../../catalog/settings";
import type { Plan, Setting } from "../../plan/plan";
import type { Rule } from "../rule";
import { code } from "../wording";

const REJECTS = "spark.sql.legacy.setCommandRejectsSparkCoreConfs";

export const lateStaticConfig: Rule = {
  name: "late-static-config",
  kind: "bug",
  summary: "A setting that is fixed at the start is set on a running session, which throws.",
  lesson:
    "Executors, the serializer, extensions and the warehouse are set up when the application starts. A running " +
    "session refuses to change them. They belong in `spark-submit`, `spark-defaults.conf` or the first builder.",
  concept: "adaptive-execution",
  measured: "Setting `spark.executor.memory` on a running session raised an `AnalysisException`.",
  *check(plan) {
    for (const setting of ownSettingsOf(plan)) {
      if (!isRefused(plan, setting)) continue;
      // Where nothing states the version, it may be older than the default. SQL's own static settings threw there too.
      const mayBeIgnored = plan.target.newest === undefined && !isSqlSetting(setting);
      const effect = mayBeIgnored ? "throws, or before Spark 3.0 does nothing" : "throws";
      yield {
        site: setting.site,
        severity: "error",
        message: `${code(setting.key)} is fixed once the session exists, so setting it now ${effect}. Set it where the application starts.`,
        trace: [],
        remedies: [],
      };
    }
  },
};

export function isRefused(plan: Plan, setting: Setting): boolean {
  if (!setting.late || setting.isScreened || !isFixedAtStart(setting.key, plan.target)) return false;
  // A legacy switch lets all but SQL's own static settings through.
  const legacy = settingBeside(plan, setting, REJECTS);
  return !legacy || textOf(legacy) === "true" || isSqlSetting(setting);
}

function isSqlSetting({ key }: Setting): boolean {
  return key.startsWith("spark.sql.");
}
