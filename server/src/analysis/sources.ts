import type { LoopRun } from "../flow/execution";
import type { Frame } from "../plan/plan";
import { words } from "../source/words";
import { ancestorsOf } from "./ancestors";
import { pass } from "./pass";

// What a frame takes over from the sources that it is made from.

/** The nearest source, or step with several inputs. */
const chainStartOf = pass<Frame>((frame, [start, other]) => (start && !other ? start : frame));

export function sourcesOf(frame: Frame): Frame[] {
  return ancestorsOf(chainStartOf(frame)).filter((each) => each.parents.length === 0);
}

export const isStreaming: (frame: Frame) => boolean = pass<boolean>(({ operation, source, like }, ofParents) =>
  operation === "unknown" && like ? isStreaming(like) : source?.isStream === true || ofParents.includes(true),
);

/** When its oldest source was made. */
export const oldestOf = pass<number>(({ order }, ofParents) => ofParents.reduce((a, b) => Math.min(a, b), order));

/** It may hold other rows each time that it is made, whatever its arguments are. */
function isMadeAnew({ source, origin, standsForItems }: Frame): boolean {
  return standsForItems ?? (origin === "query" || ["literal", "driver", "range"].includes(source?.kind ?? ""));
}

/** The latest time at which one of its sources may have become another. */
const renewalOf = pass<number>((frame, ofParents) => {
  if (isMadeAnew(frame)) return frame.order;
  return ofParents.length === 0 ? frame.taint.loop : ofParents.reduce((a, b) => Math.max(a, b));
});

/** Whether a frame that `loop` uses has the same sources in every iteration. */
export function keepsSourcesIn(frame: Frame, loop: LoopRun): boolean {
  return renewalOf(frame) < loop.id;
}

/** It reads a table, or files of data. Text files are as often a short list beside the job. */
export function readsStoredData(frame: Frame): boolean {
  return sourcesOf(frame).some(({ source }) => source?.location && !/csv$|^text$/.test(source.format ?? ""));
}

export function readsOnlyDatabases(frame: Frame): boolean {
  return sourcesOf(frame).every(({ source }) => source?.kind === "database" || source?.format === "jdbc");
}

const JDBC_SPLITS = words("partitioncolumn column predicates");

/** A database read that is not told how to split its table. Options that we cannot read may tell it. */
export function isReadInOneTask({ source }: Frame): boolean {
  const options = source?.format === "jdbc" ? source.options : undefined;
  return options !== undefined && !options.hasOthers && ![...options.known.keys()].some((key) => JDBC_SPLITS.has(key));
}
