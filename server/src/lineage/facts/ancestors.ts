import { MAX_ANCESTORS } from "../limits";
import type { Frame, Lineage } from "../model";
import { groupBy } from "../../source/group-by";

/** The frame and what it is made from, nearest first. `enter` can stop the walk at a frame. */
export function ancestorsOf(frame: Frame, enter: (frame: Frame) => boolean = () => true): Frame[] {
  const found = new Set([frame]);
  for (const next of found) {
    if (found.size >= MAX_ANCESTORS) break;
    if (enter(next)) for (const parent of next.parents) found.add(parent);
  }
  return [...found];
}

export function sourcesOf(frame: Frame): Frame[] {
  return ancestorsOf(frame).filter((each) => each.parents.length === 0);
}

const childrenByFrame = perLineage((lineage) => groupBy(lineage.frames, (child) => child.parents));

/** A step that takes the frame twice, as a self-join does, is listed twice. */
export function childrenOf(lineage: Lineage, frame: Frame): readonly Frame[] {
  return childrenByFrame(lineage).get(frame) ?? [];
}

/** The frame and what the run makes from it. */
export function descendantsOf(lineage: Lineage, frame: Frame): Set<Frame> {
  const found = new Set([frame]);
  for (const next of found) for (const child of childrenOf(lineage, next)) found.add(child);
  return found;
}

/** Derives something once for each lineage, however many rules ask for it. */
export function perLineage<T>(derive: (lineage: Lineage) => T): (lineage: Lineage) => T {
  const known = new WeakMap<Lineage, T>();
  return (lineage) => {
    if (!known.has(lineage)) known.set(lineage, derive(lineage));
    return known.get(lineage) as T;
  };
}
