import { actionInLoop } from "./action-in-loop";
import { coalesceOneWrite } from "./coalesce-one-write";
import { partitionByWithoutRepartition } from "./partitionby-without-repartition";
import type { Rule } from "./rule";
import { unboundedCollect } from "./unbounded-collect";
import { uncachedReuse } from "./uncached-reuse";

export const RULES: readonly Rule[] = [
  actionInLoop,
  uncachedReuse,
  coalesceOneWrite,
  partitionByWithoutRepartition,
  unboundedCollect,
];
