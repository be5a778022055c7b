import { canCache, isAtLeast } from "../../spark/target";
import { stringOf } from "../basics";
import type { Frame, Lineage } from "../model";
import { hasFlag } from "../spark/columns";
import type { Column } from "../values";
import { ancestorsOf, descendantsOf } from "./ancestors";
import { isEverCached } from "./caches";

export function isRandom(frame: Frame): boolean {
  return (
    frame.operation === "sample" || hasFlag(frame.columns, "random") || /^zipWith(Index|UniqueId)$/.test(frame.method)
  );
}

/** Which rows such a reader drops, or fails on, depends on the columns that the query needs. */
export function parsesByNeed(frame: Frame): boolean {
  const mode = frame.source?.options?.get("mode");
  return mode !== undefined && stringOf(mode)?.toUpperCase() !== "PERMISSIVE";
}

export function overlaps(a: string, b: string): boolean {
  const [short, long] = [a, b]
    .map((location) => location.toLowerCase().replace(/\/[^/]*[*?{].*$/, ""))
    .sort((x, y) => x.length - y.length);
  return long === short || long?.startsWith(`${short ?? ""}/`) === true || long?.endsWith(`.${short ?? ""}`) === true;
}

function canThrowUnderAnsi(column: Column): boolean {
  return (
    ["/", "%", "cast", "astype", "element_at", "getItem"].includes(column.form) || column.args.some(canThrowUnderAnsi)
  );
}

/** Whether caching the frame could change what the code computes, or cannot be done. Each case is measured on Spark. */
export function isUnsafeToCache(lineage: Lineage, frame: Frame): boolean {
  if (!canCache(lineage.target) || frame.streaming || frame.rebuilt || isEverCached(lineage, frame)) return true;
  if (frame.api !== "dataframe" && frame.api !== "rdd") return true;
  const below = ancestorsOf(frame);
  const above = descendantsOf(lineage, frame);
  const related = [...below, ...above];
  if (related.some((each) => hasFlag(each.columns, "file") || (each.wide && isRandom(each)) || parsesByNeed(each)))
    return true;
  // A cache computes rows that a later filter would have kept away from a failing expression.
  const isAnsi =
    isAtLeast(lineage.target, "4.0") ||
    lineage.events.some((event) => event.kind === "setting" && event.key === "spark.sql.ansi.enabled");
  if (
    isAnsi &&
    below.some((each) => each.columns?.some(canThrowUnderAnsi)) &&
    [...above].some((each) => each !== frame && each.operation === "filter")
  )
    return true;

  const sources = below.filter((each) => each.parents.length === 0);
  if (
    sources.some(({ source }) =>
      [...lineage.written].some((location) => source?.location && overlaps(source.location, location)),
    )
  )
    return true;
  // A write refreshes every cache over its target, and we cannot see what this frame reads.
  const uses = lineage.actions.filter((action) => above.has(action.frame));
  const lastUse = uses.at(-1)?.order ?? 0;
  const mayRefresh = lineage.actions.some(
    ({ order, destination }) => destination && order >= (uses[0]?.order ?? 0) && order < lastUse,
  );
  return mayRefresh && sources.some((each) => each.operation === "unknown");
}
