import type { Facts, Frame, Step } from "../model";
import { layoutOf, orderOf, shuffles } from "./layout";
import { largest, rowsOf } from "./rows";

const KEEPS_EVERYTHING = [
  "view",
  "assign",
  "rename",
  "fill",
  "sort",
  "sortWithin",
  "repartition",
  "coalesce",
  "union",
  "checkpoint",
  "window",
  "model",
];

/** A frame's facts, from its own step and its parents' facts alone. */
export function factsOf(step: Step, frame: Frame): Facts {
  const { parents } = step;
  const sizes = parents.map((parent) => parent.bytes).filter((bytes) => bytes !== undefined);
  const total = step.operation === "merge" ? Math.max(...sizes) : sizes.reduce((sum, bytes) => sum + bytes, 0);
  const isShuffle = shuffles(step);
  return {
    rows: rowsOf(step),
    input: step.operation === "checkpoint" ? rowsOf(step) : largest(parents.map((parent) => parent.input)),
    bytes:
      sizes.length > 0
        ? parents.length > 1 && new Set(parents.map((parent) => parent.oldest)).size === 1
          ? Math.max(...sizes)
          : total
        : undefined,
    whole: KEEPS_EVERYTHING.includes(step.operation) && parents.every((parent) => parent.whole),
    layout: layoutOf(step),
    order: orderOf(step, frame),
    funnel: funnelOf(step, frame),
    shuffles: isShuffle,
    wide: step.operation !== "checkpoint" && (isShuffle || parents.some((parent) => parent.wide)),
    streaming: parents.some((parent) => parent.streaming),
    sourceLoop: parents.reduce((loop, parent) => Math.max(loop, parent.sourceLoop), 0),
    oldest: parents.reduce((oldest, parent) => Math.min(oldest, parent.oldest), frame.id),
  };
}

function funnelOf(step: Step, frame: Frame): Frame | undefined {
  const [parent] = step.parents;
  if (step.operation === "coalesce" && step.count === 1 && parent?.layout.kind !== "single") return frame;
  // Spark drops a coalesce that a repartition follows directly, and a limit reads only what it needs.
  if (step.operation === "repartition" && parent?.funnel === parent) return undefined;
  if (step.operation === "limit" && !parent?.wide) return undefined;
  return step.parents.find((each) => each.funnel)?.funnel;
}
