import { ancestorsOf, descendantsOf } from "../analysis/ancestors";
import { isDimension } from "../analysis/burden";
import { cachedBy } from "../analysis/caches";
import { nounOf, workOf } from "../analysis/cost";
import { distributionOf, funnelOf } from "../analysis/distribution";
import { type Recomputation, recomputationsOf } from "../analysis/execution";
import { hasNoOrder, isPlainStep } from "../analysis/harmless";
import { isUnsafeToShuffle, mayBeArranged } from "../analysis/hazards";
import { orderOf } from "../analysis/order";
import { isDeclaredLarge, priceOf, scaleOf, seemsSmall, WORTH_A_WARNING } from "../analysis/price";
import { acceptsOneTask } from "../analysis/remarks";
import { inputOf, isLookedUp, isSmall, rowsOf } from "../analysis/rows";
import { shuffles } from "../analysis/shuffles";
import { sourcesOf } from "../analysis/sources";
import { planSinglePartition } from "../fixes/ordering";
import { isRarelyReached, onOnePath } from "../flow/paths";
import type { Action, Frame, Plan } from "../plan/plan";
import type { Remedy, Report, Rule } from "./rule";
import { callSteps, describe, sizeOf, sizeWouldDecide, sourceSteps, workStep } from "./wording";

/** Three steps that map many rows, or more. */
const HEAVY_STAGE = 1.5;
const HEAVY_IN_A_WRITER = 3 * WORTH_A_WARNING;

export const coalesceOneWrite: Rule = {
  name: "coalesce-one-write",
  kind: "cost",
  summary: "`coalesce(1)` before a write runs the work before it in a single task.",
  lesson:
    "`coalesce` adds no shuffle, so its one partition reaches back to the last shuffle or the scan, and one core does " +
    "all the work in between. `repartition(1)` also writes one file, but leaves that work in parallel.",
  concept: "partitions",
  measured: "A stage of 8 tasks ran as 1; with `repartition(1)` it kept all 8.",
  *check(plan) {
    const seen = new Set<Frame>();
    for (const write of plan.actions) {
      const coalesce = write.traits.writes ? funnelOf(write.frame) : undefined;
      const input = coalesce?.parents[0];
      if (!coalesce || !input || seen.has(coalesce) || isSmall(rowsOf(input)) || isSmall(inputOf(input))) continue;
      seen.add(coalesce);
      const stage = stageOf(plan, input, write);
      const after = ancestorsOf(write.frame, (frame) => frame !== coalesce).filter(
        (frame) => funnelOf(frame) === coalesce && distributionOf(frame).kind === "single",
      );
      const work = [...stage.steps, ...after].filter((frame) => !frame.source && workOf(frame) !== "none");
      const costly = work.filter((frame) => workOf(frame) === "costly");
      const price = work.reduce(
        (sum, frame) => sum + (frame.operation === "expand" ? WORTH_A_WARNING : priceOf({ frame, needs: "all" })),
        0,
      );
      if (stage.isFromCache ? costly.length > 0 : work.length > 0) yield report(plan, write, coalesce, costly, price);
    }
  },
};

/** The steps that run in the task that computes `input`. */
function stageOf(plan: Plan, input: Frame, write: Action): { steps: Frame[]; isFromCache: boolean } {
  const isFilled = (frame: Frame): boolean => {
    const cause = cachedBy(plan, frame, write);
    if (!cause || cause.kind === "escape" || cause.order < plan.start)
      return cause !== undefined || frame.operation === "checkpoint";
    const family = descendantsOf(plan, cause.frame).add(frame);
    return plan.actions.some(
      (fill) =>
        fill.order > cause.order && fill.order < write.order && family.has(fill.frame) && onOnePath(fill, write),
    );
  };
  const reached = ancestorsOf(input, (frame) => !shuffles(frame) && !isFilled(frame));
  const steps = reached.filter((frame) => !isFilled(frame));
  return {
    steps,
    isFromCache:
      steps.length < reached.length && !steps.some((frame) => frame.parents.length === 0 && !isSmall(inputOf(frame))),
  };
}

function report(plan: Plan, write: Action, coalesce: Frame, costly: readonly Frame[], price: number): Report {
  const {
    site,
    parents: [input = coalesce],
  } = coalesce;
  const isLastStep =
    rowsOf(input) === "grouped" && costly.every((frame) => shuffles(frame) && frame.operation !== "join");
  // Whoever hands a frame to a general writer of one file mostly knows it to be small.
  const hasSources = sourcesOf(input).some(({ source }) => source?.location);
  // One sorted or deduplicated file is what its author asks for, and the work before that shuffle stays parallel.
  const onlyGathers = costly.length === 1 && ["sort", "distinct"].includes(costly[0]?.operation ?? "");
  // A helper that writes one file for all its callers is changed only for work that is heavy indeed.
  const isInWriter = site.caller !== undefined && input.order < site.owner;
  const isAccepted = acceptsOneTask(site) && !isDeclaredLarge(input);
  const isHeavy =
    rowsOf(input) === "many" &&
    hasSources &&
    !seemsSmall(input) &&
    !isDimension(input) &&
    !isLookedUp(input) &&
    !isRarelyReached(write) &&
    !isAccepted &&
    price >= (isInWriter ? HEAVY_IN_A_WRITER : HEAVY_STAGE) &&
    !(onlyGathers && price <= WORTH_A_WARNING);
  const isWarning = !isLastStep && ((isHeavy && !isCuredByACache(plan, write, costly)) || isDeclaredLarge(input));
  const doubt = isAccepted
    ? " A comment accepts that, so it matters if its reason no longer holds."
    : sizeWouldDecide(input);
  const [step] = costly;
  const work = step ? `the ${isLastStep ? "last step of the " : ""}${nounOf(step)}` : "the scan and every step";
  return {
    site,
    frame: input,
    severity: isWarning ? "warning" : "info",
    waste: price + scaleOf(input),
    message: `\`coalesce(1)\` makes one task run ${work} of ${describe(input.bindings.length > 0 ? input : coalesce, site)}${sizeOf(input)}, not only the write.${isWarning || isLastStep ? "" : doubt}`,
    trace: [
      ...sourceSteps(input),
      ...(step ? [workStep(step)] : []),
      ...callSteps(input, site),
      { site: write.site, message: "written here" },
    ],
    remedies: isAccepted ? [] : remedies(plan, coalesce, input),
  };
}

/** Another job repeats all the work of the one task. The cache that this calls for is filled in parallel. */
function isCuredByACache(plan: Plan, write: Action, costly: readonly Frame[]): boolean {
  const holdsAll = ({ action, shared }: Recomputation): boolean => {
    const kept = action === write ? ancestorsOf(shared) : [];
    return costly.every((step) => kept.includes(step));
  };
  return costly.length > 0 && recomputationsOf(plan).some(holdsAll);
}

function remedies(plan: Plan, coalesce: Frame, input: Frame): Remedy[] {
  const intents = planSinglePartition(coalesce);
  if (!intents || isUnsafeToShuffle(plan, coalesce)) return [];
  if (orderOf(input).kind === "sorted") {
    return [
      { title: "Use repartition(1) and sort within it, though ties may change places", safety: "unsafe", intents },
    ];
  }
  if (mayBeArranged(input)) return [];
  if (input.api === "rdd" && coalesce.site.module.document.language === "scala") {
    return [
      {
        title: "Use repartition(1), though the items must be serializable and may change order",
        safety: "unsafe",
        intents,
      },
    ];
  }
  return hasNoOrder(input) && [...descendantsOf(plan, coalesce)].every(isPlainStep)
    ? [{ title: "Use repartition(1)", safety: "safe", intents }]
    : [{ title: "Use repartition(1), though rows may change order", safety: "unsafe", intents }];
}
