import { isLocalMaster, ownSettingsOf, settingBeside, textOf } from "../../analysis/settings";
import { mayBeAtLeast } from "../../catalog/target";
import type { Plan, Setting } from "../../plan/plan";
import type { Rule } from "../rule";

const ADAPTIVE = "spark.sql.adaptive.enabled";

const LOSSES = new Map([
  [
    ADAPTIVE,
    "Adaptive execution is switched off: small partitions are not merged, skewed ones are not split, and no join turns into a broadcast.",
  ],
  [
    "spark.sql.adaptive.coalescePartitions.enabled",
    "Partition coalescing is switched off: every shuffle runs all its tasks, however little each holds.",
  ],
  ["spark.sql.adaptive.skewJoin.enabled", "Skew handling is switched off: a join's hot key stays in one task."],
]);

export const aqeDisabled: Rule = {
  name: "aqe-disabled",
  kind: "cost",
  summary: "Adaptive execution, its partition coalescing or its skew join is switched off.",
  lesson:
    "Adaptive execution plans each stage from the real size of the one before. Without it a shuffle always has " +
    "`spark.sql.shuffle.partitions` tasks and writes as many files, and a skewed join waits for its slowest task.",
  concept: "adaptive-execution",
  measured: "A small aggregate wrote 4 files without it, and 1 with it.",
  *check(plan) {
    // Before Spark 3 it was an experiment, and off.
    if (!mayBeAtLeast(plan.target, "3.0")) return;
    for (const setting of ownSettingsOf(plan)) {
      const message = LOSSES.get(setting.key);
      if (!message || !staysOff(plan, setting)) continue;
      const whole = settingBeside(plan, setting, ADAPTIVE);
      if (setting.key !== ADAPTIVE && textOf(whole) === "false") continue;
      const intents = [{ kind: "switch-on", key: setting.site.span } as const];
      // Whoever also sets the number of partitions has chosen to tune by hand.
      const isChosen = settingBeside(plan, setting, "spark.sql.shuffle.partitions") !== undefined;
      const isLocal = isLocalMaster(textOf(settingBeside(plan, setting, "spark.master")));
      yield {
        site: setting.site,
        severity: isChosen || isLocal ? "info" : "warning",
        message,
        trace: [],
        remedies: [
          { title: "Switch it on (partitions, and so seeded samples and ids, may change)", safety: "unsafe", intents },
        ],
      };
    }
  },
};

/** Switching it off around one query is a deliberate choice. */
function staysOff(plan: Plan, setting: Setting): boolean {
  return textOf(setting) === "false" && textOf(settingBeside(plan, setting, setting.key)) === "false";
}
