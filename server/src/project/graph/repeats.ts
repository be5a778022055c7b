import { ancestorsOf } from "../../lineage/facts/ancestors";
import { computationsOf } from "../../lineage/facts/computations";
import { recomputationsOf } from "../../lineage/facts/execution";
import { onOnePath } from "../../lineage/facts/paths";
import { repetitionsOf } from "../../lineage/facts/repetition";
import { MAX_MARKS } from "../../lineage/limits";
import type { Action, Frame, Lineage } from "../../lineage/model";
import { cachedBy } from "../../lineage/facts/caches";

/** The frames whose work is done again, and how often. As in the rules, a second plain scan does not count. */
export function repeatsOf(lineage: Lineage): Map<Frame, number | "loop"> {
  const computations = computationsOf(lineage);
  const repeats = new Map<Frame, number | "loop">();
  for (const frame of new Set(recomputationsOf(lineage).flatMap(({ shared }) => ancestorsOf(shared)))) {
    const times = mostOnOnePath(computations.get(frame) ?? []);
    if (times > 1) repeats.set(frame, times);
  }
  for (const { action, loop } of repetitionsOf(lineage)) {
    const isComputed = (frame: Frame): boolean => !cachedBy(lineage, frame, action);
    for (const frame of ancestorsOf(action.frame, isComputed)) {
      const isInvariant = frame.taint.loop < loop.id;
      if (isInvariant && isComputed(frame) && computations.get(frame)?.includes(action)) repeats.set(frame, "loop");
    }
  }
  return repeats;
}

/** Actions in branches that exclude each other do not add up. */
function mostOnOnePath(actions: readonly Action[]): number {
  let most = 0;
  for (let first = 0; first < MAX_MARKS && actions.length - first > most; first++) {
    const path: Action[] = [];
    for (const action of actions.slice(first))
      if (path.every((earlier) => onOnePath(earlier, action))) path.push(action);
    most = Math.max(most, path.length);
  }
  return most;
}
