import { basename, parse } from "node:path";
import { DIMENSION } from "../catalog/names";
import type { LoopRun } from "../flow/execution";
import { areNested } from "../flow/paths";
import type { Action, Frame, Plan } from "../plan/plan";
import { ancestorsOf, upstream } from "./ancestors";
import { callsUdf } from "./cost";
import { writtenIn } from "./events";
import { isDeclaredLarge, WORTH_A_WARNING } from "./price";
import { hasCommentedCache, isCacheRefused } from "./remarks";
import { isWide, shuffles } from "./shuffles";
import { sourcesOf } from "./sources";

// The burden of proof for repeated work. It is a warning where the code shows it to be large, and no part of the design.

/** Work that would be worth a warning even if three quarters of it were stored, or smaller than we take it for. */
export const HEAVY_WASTE = 4 * WORTH_A_WARNING;

/** More than one shuffle of a few columns, or one parse of text. */
const CLEAR_WASTE = 3.5;

/** What the code would have to show, and does not. */
export type Doubt =
  /** That the data is large. */
  | "size"
  /** That whoever hands the frame in has not cached it, and does not know it to be small. */
  | "caller"
  /** That the jobs are more than checks, whose author expects each to take a pass. */
  | "checks"
  /** That one run passes both actions: they lie behind tests that we cannot relate. */
  | "paths"
  /** That its author has not tried a cache, and dropped it. */
  | "tried"
  /** That its author has not found that the platform refuses a cache. */
  | "refused";

/** Work that several actions each do. */
export interface Repeat {
  readonly shared: Frame;
  /** The nearest costly step. */
  readonly costly: Frame | undefined;
  readonly actions: readonly Action[];
  readonly waste: number;
  /** It holds the number of rows against a limit. */
  isGuard(this: void, action: Action): boolean;
}

/** The code reads none of its data itself: a caller that we do not see supplies it. */
function hasOnlyCallersData(frame: Frame): boolean {
  const stored = sourcesOf(frame).filter(({ source }) => source?.kind !== "literal" && source?.kind !== "driver");
  return stored.length > 0 && stored.every(({ source, taint }) => !source && taint.caller);
}

export function doubtOnRepeat(repeat: Repeat): Doubt | undefined {
  const { shared, costly, actions, waste } = repeat;
  if (waste < WORTH_A_WARNING) return "size";
  if (mayBeReadBack(actions)) return "paths";
  if (isDeclaredLarge(shared)) return undefined;
  if (!costly) return hasOnlyCallersData(shared) ? "caller" : "size";
  if (isDimension(shared)) return "size";
  if (hasCommentedCache(shared)) return "tried";
  if (isCacheRefused(shared)) return "refused";
  if (waste >= HEAVY_WASTE) return undefined;
  const isStoredTwice = actions.some(({ traits }) => traits.writes) && pairsRows(shared);
  if (hasOnlyCallersData(shared) && actions.length <= 2 && !isStoredTwice) return "caller";
  if (actions.every(({ traits }) => traits.reads === "rows" || (traits.previews && traits.gives === "nothing")))
    return "checks";
  return onlyBranches(repeat) || isOnlyGuarded(repeat) ? "size" : undefined;
}

/** A branch writes a step and reads it back, so the run that passes that write goes on from the stored rows. */
function mayBeReadBack([first, second]: readonly Action[]): boolean {
  const place = first?.destination?.location?.key;
  if (place === undefined || !first || !second || areNested(first, second)) return false;
  return first.frame.plan.frames.some(
    ({ source, order }) => source?.location?.key === place && first.order < order && order < second.order,
  );
}

/** By the name of the frame, or of the file that makes it or that file's folder. */
export function isDimension({ bindings, site }: Frame): boolean {
  const { dir, name: file } = parse(site.module.document.path);
  return [file, basename(dir), ...bindings.map(({ name }) => name)].some((name) => DIMENSION.test(name));
}

/** It joins or ranks, which no cache of a caller's would save. */
const pairsRows = upstream((step) => shuffles(step) && ["join", "window"].includes(step.operation));

/** A count decides whether one write goes ahead. It shuffles only keys, where a cache would hold every column. */
function isOnlyGuarded({ actions: [first, second, third], costly, waste, isGuard }: Repeat): boolean {
  if (!first || !second?.traits.writes || third || costly?.source) return false;
  return waste < 2 * WORTH_A_WARNING && isGuard(first);
}

/** Two outputs start from one read or one small step. A cache would hold every column, to save that one pass. */
function onlyBranches({ shared, costly, actions, waste }: Repeat): boolean {
  if (actions.length > 2) return false;
  if (costly?.source) return !isWide(shared) && actions.every(({ traits }) => traits.writes);
  return waste < CLEAR_WASTE && !pairsRows(shared) && actions.every(({ frame }) => frame !== shared);
}

/** A loop that stores this many things for each item is a pipeline, and its items are its runs. */
const PIPELINE_OUTPUTS = 3;

export function isPipeline(plan: Plan, loop: LoopRun): boolean {
  return writtenIn(plan, loop).size >= PIPELINE_OUTPUTS;
}

/** The job does heavy work of its own on top of `shared`, so the loop is there to keep each job small. */
export function hasOwnWork({ frame, method, destination, traits }: Action, shared: Frame): boolean {
  if (method === "merge" || method === "fit" || destination?.merge) return true;
  // What only answers a question could ask it for every item at once, unless each item has a join of its own.
  const isHeavy = (step: Frame): boolean =>
    step.operation === "join" ||
    (traits.writes === true && (callsUdf(step) || step.operation === "window" || step.operation === "model"));
  return ancestorsOf(frame, ({ order }) => order > shared.order).some(
    (step) => step.order > shared.order && isHeavy(step),
  );
}

/** It stops at the first rows that it finds. */
export function isProbe({ frame, traits }: Action): boolean {
  return traits.reads === "head" || (frame.operation === "limit" && !isWide(frame));
}
