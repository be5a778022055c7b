import { actionInLoop } from "./action-in-loop";
import { coalesceOneWrite } from "./coalesce-one-write";
import { partitionByWithoutRepartition } from "./partitionby-without-repartition";
import type { Description, Rule } from "./rule";
import { unboundedCollect } from "./unbounded-collect";
import { uncachedReuse } from "./uncached-reuse";

export const RULES: readonly Rule[] = [
  actionInLoop,
  uncachedReuse,
  coalesceOneWrite,
  partitionByWithoutRepartition,
  unboundedCollect,
];

/** It is about our own comments and not about Spark, so the project layer checks it. */
export const UNUSED_SUPPRESSION: Description = {
  name: "unused-suppression",
  summary: "A suppression comment that suppresses nothing.",
  lesson: "A misspelt suppression lets its finding through, and one that outlives its fault hides the next.",
};

export const DESCRIPTIONS: readonly Description[] = [...RULES, UNUSED_SUPPRESSION];
export const RULE_NAMES: readonly string[] = DESCRIPTIONS.map(({ name }) => name);
