import { ancestorsOf, childrenOf, walkAllowance } from "../analysis/ancestors";
import { carryOf, writtenIn } from "../analysis/events";
import { comesFromRandom, countsDifferently, isRandom, readsAnyOf } from "../analysis/hazards";
import { isDeclaredLarge, scaleOf } from "../analysis/price";
import { cacheEvents, eventsAfter, readersOf } from "../analysis/uses";
import { discardingStatement, isOnlyLogged } from "../fixes/answers";
import { isNamedInUncalledClosure } from "../fixes/closures";
import { receiverAt } from "../fixes/places";
import { hasFlag } from "../plan/data";
import type { Action, Frame, Plan } from "../plan/plan";
import type { Rule } from "./rule";
import { capitalised, describe, sizeWouldDecide } from "./wording";

const mayFindReaders = walkAllowance();

export const unusedCache: Rule = {
  name: "unused-cache",
  kind: "cost",
  summary: "A cache that at most one action reads.",
  lesson:
    "A cache pays off at its second reader. With only one it costs memory and time, and keeps Spark from pruning columns and pushing filters down.",
  concept: "caching",
  measured:
    "The cache computed, for every row, a column that its one reader dropped; without it, Spark skipped the column.",
  yieldsTo: [
    "stream-unsupported",
    "overwrite-own-source",
    "early-unpersist",
    "action-in-loop",
    "cache-leak",
    "uncached-reuse",
  ],
  *check(plan) {
    for (const persist of plan.isComplete ? cacheEvents(plan, "persist") : []) {
      const { frame, site } = persist;
      // Others may read a frame that was made elsewhere, a field, or anything in a notebook.
      const isShared =
        frame.order < site.owner || frame.operation === "unknown" || frame.bindings.some(({ isField }) => isField);
      if (
        site.caller ||
        isShared ||
        site.module.document.isNotebook ||
        !["cache", "persist"].some((method) => receiverAt(site, method))
      )
        continue;
      if (!mayFindReaders(plan)) return;
      const readers = readersOf(plan, frame);
      const uses = eventsAfter(plan, readers, persist).filter(({ kind }) => kind === "action" || kind === "escape");
      const [only, ...others] = uses;
      if (
        others.length > 0 ||
        only?.kind === "escape" ||
        (only && only.loop !== persist.loop) ||
        (!only && plan.actions.length === 0)
      )
        continue;
      if (only?.kind === "action" && passesTwice(plan, only, readers)) continue;
      // The next iteration starts from it.
      if (persist.loop && plan.frames.map(carryOf).some((carry) => carry?.next && readers.has(carry.next))) continue;
      // It may be there to pin values, or rows that the code then overwrites.
      if (comesFromRandom(frame) || readsAnyOf(frame, writtenIn(plan))) continue;
      if (isNamedInUncalledClosure(plan, readers, site)) continue;
      const isLink =
        !discardingStatement(site) &&
        !countsDifferently(frame) &&
        only &&
        // Without its cache the count would be the waste.
        !(only.kind === "action" && only.method === "count" && isOnlyLogged(only.site)) &&
        ![...readers].some((each) => isRandom(each) || hasFlag(each.columns, "file"));
      yield {
        site,
        frame,
        blames: [frame],
        // A cache of little data costs little, and one that is read once may be there to keep its partitions.
        severity: isDeclaredLarge(frame) ? "warning" : "info",
        waste: scaleOf(frame),
        message: `${capitalised(describe(frame, site))} is cached, but ${only ? "only one action reads" : "no action reads"} it afterwards.${isDeclaredLarge(frame) ? "" : sizeWouldDecide(frame)}`,
        trace: only ? [{ site: only.site, message: "its only use" }] : [],
        remedies:
          isLink && frame.site.node === (receiverAt(site, "cache") ?? receiverAt(site, "persist"))
            ? [
                {
                  title: "Remove the cache (code out of sight can no longer share it)",
                  safety: "unsafe",
                  intents: [{ kind: "remove", call: site.node }],
                },
              ]
            : [],
      };
    }
  },
};

/** One action reads it more than once: in two branches of its plan, to sample for a sort, or to iterate. */
function passesTwice(plan: Plan, action: Action, readers: ReadonlySet<Frame>): boolean {
  const steps = ancestorsOf(action.frame).filter((each) => readers.has(each));
  const isStep = new Set(steps);
  const isReadTwice = (each: Frame): boolean => childrenOf(plan, each).filter((child) => isStep.has(child)).length > 1;
  const isScannedFirst = ({ operation, openPivot, method }: Frame): boolean =>
    operation === "sort" ||
    openPivot !== undefined ||
    method === "repartitionByRange" ||
    method === "toDF" ||
    operation === "carried";
  const roots = steps.filter(({ parents }) => !parents.some((parent) => readers.has(parent)));
  return (
    ["fit", "merge", "toLocalIterator"].includes(action.method) ||
    roots.length > 1 ||
    steps.some((each) => isReadTwice(each) || (!roots.includes(each) && isScannedFirst(each)))
  );
}
