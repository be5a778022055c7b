import { actionInLoop } from "./action-in-loop";
import { coalesceOneWrite } from "./coalesce-one-write";
import { partitionByWithoutRepartition } from "./partitionby-without-repartition";
import type { Description, Rule } from "./rule";
import { SETTINGS_RULES } from "./settings/index";
import { unboundedCollect } from "./unbounded-collect";
import { uncachedReuse } from "./uncached-reuse";
import { overwriteOwnSource } from "./overwrite-own-source";
import { discardedTransformation } from "./discarded-transformation";
import { loggingCount } from "./logging-count";
import { countAsEmptiness } from "./count-as-emptiness";
import { unusedCache } from "./unused-cache";
import { earlyUnpersist } from "./early-unpersist";
import { cacheLeak } from "./cache-leak";
import { memoryOnlyCache } from "./memory-only-cache";
import { wastedShuffle } from "./wasted-shuffle";
import { globalWindow } from "./global-window";
import { cartesianJoin } from "./cartesian-join";
import { ignoredBroadcast } from "./ignored-broadcast";
import { broadcastSize } from "./broadcast-size";
import { groupByKey } from "./group-by-key";
import { sentinelJoinKey } from "./sentinel-join-key";
import { brokenSalting } from "./broken-salting";
import { highCardinalityPartitionby } from "./high-cardinality-partitionby";
import { withcolumnInLoop } from "./withcolumn-in-loop";
import { growingPlan } from "./growing-plan";
import { pythonUdf } from "./python-udf";
import { schemaInference } from "./schema-inference";
import { pivotWithoutValues } from "./pivot-without-values";
import { unpartitionedJdbc } from "./unpartitioned-jdbc";

export const RULES: readonly Rule[] = [
  actionInLoop,
  uncachedReuse,
  coalesceOneWrite,
  partitionByWithoutRepartition,
  unboundedCollect,
  overwriteOwnSource,
  discardedTransformation,
  loggingCount,
  countAsEmptiness,
  unusedCache,
  earlyUnpersist,
  cacheLeak,
  memoryOnlyCache,
  wastedShuffle,
  globalWindow,
  cartesianJoin,
  ignoredBroadcast,
  broadcastSize,
  groupByKey,
  sentinelJoinKey,
  brokenSalting,
  highCardinalityPartitionby,
  withcolumnInLoop,
  growingPlan,
  pythonUdf,
  schemaInference,
  pivotWithoutValues,
  unpartitionedJdbc,
  ...SETTINGS_RULES,
];

/** It is about our own comments and not about Spark, so the project layer checks it. */
export const UNUSED_SUPPRESSION: Description = {
  name: "unused-suppression",
  summary: "A suppression comment that suppresses nothing.",
  lesson: "A misspelt suppression lets its finding through, and one that outlives its fault hides the next.",
};

export const DESCRIPTIONS: readonly Description[] = [...RULES, UNUSED_SUPPRESSION];
export const RULE_NAMES: readonly string[] = DESCRIPTIONS.map(({ name }) => name);
