import { isAtLeast } from "../catalog/target";
import type { Arm } from "../flow/execution";
import { armsOf } from "../flow/paths";
import { MAX_ARMS } from "../limits";
import type { Action, Frame, Plan } from "../plan/plan";
import { ancestorsOf } from "./ancestors";
import { pass } from "./pass";
import { isPruned, neededByBoth, type Needs, needsBelow, needsNone, needsOfSide, NO_COLUMNS } from "./pruning";
import { broadcastSide, shuffles } from "./shuffles";
import { isReadInOneTask, isStreaming } from "./sources";

/** How much of a frame an action asks for. Spark's optimizer drops the steps that this makes pointless. */
export interface Demand {
  readonly frame: Frame;
  /** Only its first rows. */
  readonly partial: boolean;
  /** A limit in the plan, which Spark pushes down. Without one, a partial action merely stops reading. */
  readonly limit: "one" | "some" | undefined;
  readonly needs: Needs;
  /** Its rows in any order. */
  readonly unordered: boolean;
  /** Its rows, however often each repeats. */
  readonly deduplicated: boolean;
  /** Its rows in any partitions, since a repartition follows. */
  readonly reshuffled: boolean;
  /** An RDD that both jobs use is made from it, so it was planned once, and its shuffle files are found again. */
  readonly isBelowRdd: boolean;
  /** The steps whose rows two jobs share out between them, so that neither repeats the other's work. */
  readonly divided: ReadonlySet<Frame> | undefined;
  /** The arms that must have run for the action to reach this frame. */
  readonly arms: readonly Arm[];
}

/** Not `distributionOf`'s `single`: Spark does not know that a database's rows are together, so it still shuffles them. */
const isOnePartition = pass<boolean>((frame, [before, ...others]) => {
  if (frame.count === 1 && (frame.operation === "coalesce" || frame.operation === "repartition")) return true;
  if (before === undefined) return isReadInOneTask(frame);
  return before && others.length === 0 && frame.operation !== "unknown" && !shuffles(frame);
});

export function demandOf(plan: Plan, action: Action): Demand | undefined {
  const { frame, traits, method } = action;
  // To number the rows, Spark counts those of every partition but the last.
  if (isStreaming(frame) || (method === "zipWithIndex" && isOnePartition(frame))) return undefined;
  const isOptimized = frame.api === "dataframe";
  const asksEmptiness = isOptimized && method === "isEmpty";
  const takesOne = isOptimized && (method === "first" || method === "head") && traits.gives !== "list";
  const partial = traits.reads === "head";
  const isLimited = partial && isOptimized && method !== "tail" && (!asksEmptiness || isAtLeast(plan.target, "4.0"));
  return {
    frame,
    partial,
    limit: isLimited ? (takesOne || asksEmptiness ? "one" : "some") : undefined,
    needs: traits.reads === "rows" || asksEmptiness ? NO_COLUMNS : "all",
    unordered: traits.reads === "rows",
    deduplicated: false,
    reshuffled: false,
    isBelowRdd: false,
    divided: undefined,
    arms: armsOf(action.arm),
  };
}

/** A cache is planned on its own, whatever the action that fills it needs. */
export function wholeOf(demand: Demand): Demand {
  return { ...demand, limit: undefined, needs: "all", unordered: false, deduplicated: false, reshuffled: false };
}

/** What two demands for one frame both ask for. */
export function sharedDemand(first: Demand, second: Demand): Demand {
  return {
    ...first,
    partial: first.partial || second.partial,
    limit: second.limit === "one" ? "one" : (first.limit ?? second.limit),
    deduplicated: first.deduplicated || second.deduplicated,
    needs: neededByBoth(first.needs, second.needs),
    unordered: first.unordered || second.unordered,
    reshuffled: first.reshuffled || second.reshuffled,
    isBelowRdd: false,
  };
}

/** The frame whose own physical plan the action runs. That plan is made once, and keeps its shuffle files. */
export function planOwnerOf({ frame, traits, method }: Action): Frame | undefined {
  if (!isRdd(frame)) return traits.sharesPlan || /checkpoint$/i.test(method) ? frame : undefined;
  return ancestorsOf(frame, isRdd).find((each) => each.api === "dataframe");
}

/** Glue's DynamicFrame is an RDD of records. */
export function isRdd({ api }: Frame): boolean {
  return api === "rdd" || api === "dynamic";
}

/** A second job starts from the step's shuffle files. */
export function keepsShuffle({ frame, isBelowRdd }: Demand): boolean {
  return (isBelowRdd || isRdd(frame)) && shuffles(frame);
}

/** The step does no work for the demand, or none that the two jobs behind it both do. */
export function isSpared(demand: Demand): boolean {
  return isSkipped(demand) || (demand.divided?.has(demand.frame) ?? false);
}

/** Spark leaves the frame's own step out of the plan. */
export function isSkipped({ frame, limit, needs, unordered, deduplicated, reshuffled }: Demand): boolean {
  if (frame.api !== "dataframe") return false;
  switch (frame.operation) {
    case "sort":
      return unordered || reshuffled;
    case "repartition":
      return reshuffled;
    case "distinct":
      return limit === "one" && (!frame.keys || needsNone(needs));
    case "aggregate":
      return limit === "one" && needsNone(needs);
    case "join":
      return needsOnlyLeft(frame, needs) && (deduplicated || onlyLooksUp(frame));
    default:
      return isPruned(frame, needs);
  }
}

/** Of the names that a left join's right side may have, only the keys are known to come from its left. */
function needsOnlyLeft(join: Frame, needs: Needs): boolean {
  const ofRight = join.joinType === "left" ? needsOfSide(join, 1, needs) : "all";
  return ofRight !== "all" && [...ofRight].every((name) => join.keys?.some(({ key }) => key === name));
}

/** A left join to a frame with one row for each key gives each left row once. */
function onlyLooksUp({ keys = [], parents: [, right] }: Frame): boolean {
  if (!right) return false;
  const steps = ancestorsOf(right, isRowByRow);
  const unique = steps.pop();
  if (unique?.operation !== "aggregate" && unique?.operation !== "distinct") return false;
  const joined = new Set(keys.map(({ key }) => key));
  for (const { projection, columns = [] } of steps)
    for (const { name, key } of projection ? columns : []) if (name !== undefined && joined.has(name)) joined.add(key);
  return unique.keys?.every(({ key }) => joined.has(key)) ?? false;
}

function isRowByRow({ operation }: Frame): boolean {
  return ["view", "select", "assign", "rename", "drop", "fill", "filter"].includes(operation);
}

const ORDER_MATTERS = /^(first|last|any_value|collect_|array_agg|listagg|string_agg)/;

function ignoresOrder({ frame, needs, unordered }: Demand): boolean {
  switch (frame.operation) {
    case "sort":
    case "join":
    case "compare":
      return true;
    case "distinct":
      return !frame.keys || needsNone(needs);
    case "aggregate":
      return needsNone(needs) || !frame.columns?.some(({ form = "" }) => ORDER_MATTERS.test(form));
    default:
      return unordered && (isRowByRow(frame) || ["repartition", "coalesce", "merge"].includes(frame.operation));
  }
}

/** What computing a frame asks of its parents. */
export function demandsBelow(demand: Demand): Demand[] {
  const { frame, partial, limit, needs, unordered, deduplicated, reshuffled, arms } = demand;
  const { operation, joinType } = frame;
  // Spark puts an empty relation in its place.
  if (operation === "limit" && frame.count === 0) return [];
  const skipped = isSkipped(demand);
  const isOptimized = frame.api === "dataframe";
  const isSeenThrough = isOptimized && (skipped || isRowByRow(frame) || operation === "merge");
  const belowDeduplicated =
    (deduplicated && isSeenThrough) ||
    (isOptimized && (operation === "distinct" || operation === "aggregate") && needsNone(needs));
  const belowNeeds = skipped && (needsNone(needs) || frame.operation === "sort") ? needs : needsBelow(frame, needs);
  const belowUnordered = isOptimized && (skipped ? unordered : ignoresOrder(demand));
  const belowReshuffled =
    (isOptimized && operation === "repartition" && frame.keys?.length !== 0) ||
    (reshuffled && isSeenThrough && (skipped || operation !== "assign"));
  const parents = skipped ? frame.parents.slice(0, 1) : frame.parents;
  const demands = parents.map((parent, place): Demand => {
    const arm = frame.arms?.[place];
    // A limit is pushed into the side that an outer join keeps whole.
    const isKept = limit !== undefined && joinType === (place === 0 ? "left" : "right");
    const streams = skipped || isKept || (!shuffles(frame) && broadcastSide(frame) !== parent);
    return {
      frame: parent,
      partial: operation === "limit" || (partial && streams),
      limit:
        operation === "limit"
          ? frame.count === 1
            ? "one"
            : "some"
          : isSeenThrough
            ? limit
            : streams && limit
              ? "some"
              : undefined,
      needs: operation === "join" ? needsOfSide(frame, place, belowNeeds) : belowNeeds,
      unordered: belowUnordered,
      deduplicated: belowDeduplicated,
      reshuffled: belowReshuffled,
      isBelowRdd: demand.isBelowRdd || isRdd(frame),
      divided: demand.divided,
      arms: arm && arms.length < MAX_ARMS ? [...new Set([...arms, ...armsOf(arm)])] : arms,
    };
  });
  return operation === "merge" ? demands.filter((below) => !isFallback(below.frame, frame)) : demands;
}

/** Another path has stored the frame and read it back, so this one is for when that cannot be done. */
function isFallback(frame: Frame, merge: Frame): boolean {
  return merge.parents.some(({ source, like }) => source !== undefined && like === frame);
}
