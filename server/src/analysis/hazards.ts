import { canCache, mayBeAtLeast } from "../catalog/target";
import { numberOf, stringOf } from "../flow/known";
import { type Expression, expressionsIn, hasFlag } from "../plan/data";
import { type Location, overlaps } from "../plan/locations";
import type { Action, Frame, Plan } from "../plan/plan";
import { words } from "../source/words";
import { ancestorsOf, descendantsOf, downstream, upstream } from "./ancestors";
import { cachedAncestorsOf, isEverCached, isStored } from "./caches";
import { isKnownName } from "./columns";
import { callsUdf } from "./cost";
import { writtenIn } from "./events";
import { isCacheRefused } from "./remarks";
import { rowsOf } from "./rows";
import { settingsOf } from "./settings";
import { isWide, shuffles } from "./shuffles";
import { isStreaming, sourcesOf } from "./sources";

export function isRandom(frame: Frame): boolean {
  return (
    frame.operation === "sample" ||
    hasFlag(frame.columns, "random") ||
    hasFlag(frame.keys, "random") ||
    /^zipWith(Index|UniqueId)$/.test(frame.method)
  );
}

export const comesFromRandom = upstream(isRandom);

/** What was drawn below a cache or a checkpoint stays as it is. */
export function mayDifferEachTime(frame: Frame, at: Action): boolean {
  const isComputed = (each: Frame): boolean => !isStored(frame.plan, each, at);
  return (
    comesFromRandom(frame) &&
    ancestorsOf(frame, isComputed).some((each) => isRandom(each) && !drawsTheSame(each) && isComputed(each))
  );
}

/** A sample keeps the seed that it was made with, so only a shuffle below it, which reorders rows, makes it draw others. */
function drawsTheSame(frame: Frame): boolean {
  const { operation, method, inputs } = frame;
  const takesAll =
    method === "sample" &&
    inputs.every((input) => input.kind === "constant" && input.value !== true && (numberOf(input) ?? 1) >= 1);
  return operation === "sample" && (takesAll || !isWide(frame));
}
export const leadsToRandom = downstream(isRandom);

/** Which rows such a reader drops, or fails on, depends on the columns that the query needs. */
export function parsesByNeed({ source }: Frame): boolean {
  const mode = source?.options?.known.get("mode");
  if (mode !== undefined && stringOf(mode)?.toUpperCase() !== "PERMISSIVE") return true;
  return (
    source?.kind === "files" && /^$|(csv|json|xml)$/.test(source.format ?? "") && source.options?.hasOthers === true
  );
}

/** Scala reads Hadoop's records into one object that it reuses, and that cannot be serialized. */
export function holdsHadoopRecords(frame: Frame): boolean {
  const isRecordSource = ({ method, site }: Frame): boolean =>
    site.module.document.language === "scala" && /^(sequenceFile|(newAPIH|h)adoop(File|RDD))$/.test(method);
  return ancestorsOf(frame, ({ api }) => api === "rdd").some((each) => each.api === "rdd" && isRecordSource(each));
}

/** A shuffle after this step would fail, or change what later steps compute. */
export function isUnsafeToShuffle(plan: Plan, frame: Frame): boolean {
  const above = descendantsOf(plan, frame);
  const writesRecords = ({ frame: written, method, site }: Action): boolean =>
    above.has(written) && site.module.document.language === "scala" && /Hadoop|SequenceFile/.test(method);
  // Generated ids and seeded samples follow the partitions and the order of rows.
  return (
    [...above].some((each) => isRandom(each) || hasFlag(each.columns, "file")) ||
    ancestorsOf(frame).some((each) => isWide(each) && isRandom(each)) ||
    holdsHadoopRecords(frame) ||
    plan.actions.some(writesRecords)
  );
}

export function readsAnyOf(frame: Frame, locations: ReadonlyMap<number, Location>): boolean {
  const read = sourcesOf(frame).flatMap(({ source }) => source?.location ?? []);
  return [...locations.values()].some((written) => read.some((location) => overlaps(location, written)));
}

/** Its `location` does not tell all that it reads: it is a caller's frame, a query, or several paths. */
function hasHiddenSources(frame: Frame): boolean {
  return sourcesOf(frame).some(({ operation, source, inputs, site: { node } }) => {
    if (source?.kind !== "files") return operation === "unknown" || source?.kind === "database";
    const paths = node.kind === "call" ? node.args.filter(({ name }) => !name) : [];
    return inputs[0]?.kind === "collection" || paths.length > 1 || paths[0]?.spread === "positional";
  });
}

/** Only two locations that are both known can be told apart. */
export function mayReadAnyOf(frame: Frame, locations: ReadonlyMap<number, Location>): boolean {
  if (locations.size === 0) return false;
  const read = sourcesOf(frame).flatMap(({ source }) => source?.location ?? []);
  const isAnyUnknown = [...read, ...locations.values()].some(({ folders: [root] }) => !isKnownName(root?.name));
  return isAnyUnknown || hasHiddenSources(frame) || readsAnyOf(frame, locations);
}

const THROWS = words("assert_true raise_error");
const THROWS_UNDER_ANSI = words("/ % divide mod pmod cast astype element_at getItem to_date to_timestamp make_date");

/** The plan is there to check its rows, and fails on the first bad one. */
export const validates = upstream(({ columns = [] }) =>
  expressionsIn(columns).some(({ form = "" }) => THROWS.has(form)),
);

/** The order of its rows may be the point: a union adds a header or a total, or a query that we cannot read may sort. */
export function mayBeArranged(frame: Frame): boolean {
  const isAppendix = (parent: Frame): boolean => rowsOf(parent) !== "many";
  return ancestorsOf(frame, (each) => !shuffles(each)).some(
    ({ operation, origin, parents }) => (operation === "union" && parents.some(isAppendix)) || origin === "query",
  );
}

function canThrow(plan: Plan, frame: Frame): boolean {
  const isAnsi =
    mayBeAtLeast(plan.target, "4.0") || settingsOf(plan).some(({ key }) => key === "spark.sql.ansi.enabled");
  const throws = ({ form = "" }: Expression): boolean => THROWS.has(form) || (isAnsi && THROWS_UNDER_ANSI.has(form));
  const steps = ancestorsOf(frame);
  return (
    steps.some((each) => each.projection && callsUdf(each)) ||
    expressionsIn(steps.flatMap(({ columns = [] }) => columns)).some(throws)
  );
}

/** Spark moves a later filter below the frame's own expressions, which a cache then computes for every row. */
function isOnlyUsedFiltered(frame: Frame, above: ReadonlySet<Frame>, uses: readonly Action[]): boolean {
  const filters = (each: Frame): boolean => each !== frame && each.operation === "filter";
  const needsEveryRow = ({ frame: used, traits }: Action): boolean =>
    traits.reads === "all" && ancestorsOf(used, (each) => above.has(each) && !filters(each)).includes(frame);
  return [...above].some(filters) && !uses.some(needsEveryRow);
}

/** Whether caching the frame could change what the code computes, or cannot be done. Each case is measured on Spark. */
export function isUnsafeToCache(plan: Plan, frame: Frame): boolean {
  if (!canCache(plan.target) || isCacheRefused(frame)) return true;
  if (isStreaming(frame) || frame.isRebuilt || isEverCached(plan, frame)) return true;
  // An RDD throws if whoever made it has persisted it at another level.
  if (frame.api === "rdd" ? frame.operation === "unknown" || holdsHadoopRecords(frame) : frame.api !== "dataframe")
    return true;
  const above = descendantsOf(plan, frame);
  const related = [...ancestorsOf(frame), ...above];
  if (related.some((each) => hasFlag(each.columns, "file") || (isWide(each) && isRandom(each)) || parsesByNeed(each)))
    return true;
  const uses = plan.actions.filter((action) => above.has(action.frame));
  if (canThrow(plan, frame) && isOnlyUsedFiltered(frame, above, uses)) return true;

  // A write refreshes every cache over its target.
  const lastUse = uses.at(-1)?.order ?? 0;
  const isRepeatedWithAUse = ({ loop }: Action): boolean =>
    loop !== undefined && loop.id > frame.order && uses.some(({ order }) => order > loop.id && order < loop.end);
  const writesBetween = plan.actions.some(
    (write) =>
      write.destination &&
      ((write.order >= (uses[0]?.order ?? 0) && write.order < lastUse) || isRepeatedWithAUse(write)),
  );
  return readsAnyOf(frame, writtenIn(plan)) || (writesBetween && hasHiddenSources(frame));
}

/** A pass over every row is what keeps the data, since the code goes on to replace its source. */
export function fillsNeededCache(plan: Plan, frame: Frame): boolean {
  return cachedAncestorsOf(plan, frame).some((each) => readsAnyOf(each, writtenIn(plan)));
}

/** A `count` computes no column, so it parses fewer fields and calls no UDF that the code runs for its effect. */
export const countsDifferently = upstream(
  (each) => parsesByNeed(each) || (each.projection !== undefined && callsUdf(each)),
);
