import { GENERATORS } from "../catalog/functions";
import { KEY_COLUMN } from "../catalog/names";
import { OPERATIONS } from "../catalog/operations";
import { FEW_ROWS, SMALL_BYTES } from "../catalog/sizes";
import { isMany, numberOf } from "../flow/known";
import type { Definition } from "../ir/nodes";
import { conjuncts, type Expression, expressionsIn } from "../plan/data";
import type { Frame } from "../plan/plan";
import { declaredBytesOf } from "./bytes";
import { definitionsOf, isConstant, isKnownName } from "./columns";
import { pass } from "./pass";
import { isWide } from "./shuffles";

/** From small to large. `driver` data fitted in the driver once; `grouped` is one row for each key. */
const ROW_BOUNDS = ["few", "driver", "grouped", "many"] as const;
export type RowBound = (typeof ROW_BOUNDS)[number];

export const rowsOf: (frame: Frame) => RowBound = pass<RowBound>((frame, ofParents) => {
  const [parent] = frame.parents;
  return parent ? rowsAfter(frame, parent, ofParents) : rowsAtStart(frame);
});

/** The largest of its sources: what computing it costs, however few rows it gives. */
export const inputOf: (frame: Frame) => RowBound = pass<RowBound>((frame, ofParents) => {
  if (frame.operation === "checkpoint") return rowsOf(frame);
  if (frame.operation === "source") return rowsOf(frame) === "grouped" ? "many" : rowsOf(frame);
  return frame.like ? inputOf(frame.like) : largest(ofParents);
});

function largest(bounds: readonly RowBound[]): RowBound {
  return ROW_BOUNDS.findLast((bound) => bounds.includes(bound)) ?? "many";
}

function smallest(...bounds: RowBound[]): RowBound {
  return ROW_BOUNDS.find((bound) => bounds.includes(bound)) ?? "many";
}

export function isSmall(bound: RowBound): boolean {
  return bound === "few" || bound === "driver";
}

function rowsAtStart(frame: Frame): RowBound {
  const { source, like } = frame;
  const bytes = declaredBytesOf(frame);
  if (bytes !== undefined) return bytes <= SMALL_BYTES ? "few" : "many";
  if (source?.kind === "literal" || source?.isListing || source?.isLimited) return "few";
  if (source?.kind === "driver") return "driver";
  if (source?.kind === "range")
    return source.count === undefined ? "driver" : source.count <= FEW_ROWS ? "few" : "many";
  return like ? rowsOf(like) : "many";
}

/** Methods whose user code often boils a partition down to a row or two. */
const SUMMARISES = /^mapPartitions/;

function rowsAfter(step: Frame, parent: Frame, ofParents: readonly RowBound[]): RowBound {
  const [before = "many"] = ofParents;
  const ofAll = largest(ofParents);
  switch (step.operation) {
    case "limit":
      return step.count === undefined || step.count <= FEW_ROWS ? "few" : before;
    case "aggregate":
      return step.keys?.length === 0 ? "few" : smallest(before, "grouped");
    case "regroup":
      return step.api === "rdd" ? smallest(ofAll, "grouped") : before;
    case "distinct":
      // Dropping the duplicates of a key keeps whole rows, and usually most of them.
      return step.method === "distinct" || (!step.keys && parent.projection === "only")
        ? smallest(before, "grouped")
        : before;
    case "join":
      return isOneSided(step) ? before : ofAll;
    case "sample":
      return isThinned(step) ? smallest(before, "grouped") : before;
    case "filter":
      return smallest(before, topRowsBound(step, parent));
    case "union":
    case "merge":
      return ofAll;
    case "compare":
      return step.method.startsWith("intersect") ? smallest(...ofParents) : before;
    default:
      if (SUMMARISES.test(step.method) || parent.method === "glom") return smallest(before, "grouped");
      return OPERATIONS[step.operation].rows === "several" && !onlyUnpivots(step) ? expanded(parent) : before;
  }
}

/** Each row becomes one row for each of some of its columns, which keeps a small frame small. */
function onlyUnpivots({ method, columns = [], inputs: [callback] }: Frame): boolean {
  if (method === "flatMap") return callback?.kind === "closure" && givesItsArgument(callback.definition);
  const generators = expressionsIn(columns).filter(({ form = "" }) => GENERATORS.has(form));
  const isListed = ({ form, args: [rows] }: Expression): boolean =>
    form === "stack" || /^(array|map|create_map)$/.test(rows?.form ?? "");
  return method === "unpivot" || method === "melt" || (generators.length > 0 && generators.every(isListed));
}

function givesItsArgument({ parameters, body }: Definition): boolean {
  return body?.kind === "name" && body.name === parameters[0]?.[0]?.name;
}

/** What literals expand to was still put there by the programmer. */
function expanded(parent: Frame): RowBound {
  return isSmall(inputOf(parent)) ? "driver" : "many";
}

export function isOneSided(join: Frame): boolean {
  return join.joinType === "semi" || join.joinType === "anti";
}

const RANKS = ["row_number", "rank", "dense_rank"];

/** `where(rank <= 3)` keeps a few rows of each window, as an aggregation would. */
function topRowsBound(filter: Frame, parent: Frame): RowBound {
  const tests = filter.columns?.flatMap(conjuncts).filter(({ form = "" }) => ["==", "<", "<="].includes(form)) ?? [];
  for (const {
    args: [column, limit],
  } of isWide(parent) ? tests : []) {
    if (column?.kind !== "reference" || !limit || !isConstant(limit)) continue;
    const rank = definitionsOf(parent, column.key).find(
      ({ form, args }) => form === "over" && RANKS.includes(args[0]?.form ?? ""),
    );
    if (rank) return rank.window?.partition.length === 0 && numberOf(limit.value) !== undefined ? "few" : "grouped";
  }
  return "many";
}

/** Whoever keeps one row in a hundred has thought about the size. */
function isThinned({ inputs }: Frame): boolean {
  return inputs.some((input) => (numberOf(input) ?? 0) > 0 && (numberOf(input) ?? 1) <= 0.01);
}

/** Its rows are picked by keys: by one id, by a list, or by a join with rows from the driver. How many match is not known. */
export const isLookedUp = pass<boolean>((frame, ofParents) => {
  const { operation, columns = [], parents, joinType } = frame;
  const isPicked = (place: number): boolean => {
    const side = parents[place];
    return side !== undefined && (ofParents[place] === true || isSmall(inputOf(side)));
  };
  if (operation === "join" && frame.keys)
    return joinType === "inner"
      ? isPicked(0) || isPicked(1)
      : joinType !== "full" && isPicked(joinType === "right" ? 1 : 0);
  if (operation === "filter" && columns.flatMap(conjuncts).some(isKeyTest)) return true;
  return ofParents.length > 0 && !ofParents.includes(false);
});

function isKeyTest({ form = "", args }: Expression): boolean {
  const [column, ...values] = args;
  if (column?.kind !== "reference" || !values.every(isConstant)) return false;
  // A list that the code spells out names categories, and one that it computes names rows.
  if (/^(isin|isInCollection|inlist)$/.test(form) && values.some(({ value }) => isMany(value) || value?.taint.action))
    return true;
  return /^(==|<=>|isin|inlist)$/.test(form) && isKnownName(column.key) && KEY_COLUMN.test(column.key);
}
