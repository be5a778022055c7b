import type { Api } from "../../spark/method";
import { CLEAN, digest, keyOf, settled, taintOf } from "../basics";
import type { Machine } from "../evaluator/machine";
import { factsOf } from "../facts/derive";
import type { Facts, Frame, Site, Step } from "../model";
import type { Taint, Unknown, Value } from "../values";

/** These stand for something that cannot be told from its arguments, so each is a plan of its own. */
const UNIQUE = ["unknown", "merge", "carried", "checkpoint"];

export function derive(m: Machine, step: Step, facts: Partial<Facts> = {}, taint: Taint = CLEAN): Frame {
  const id = m.tick();
  const { parents } = step;
  const inputs = [...(step.inputs ?? []), ...(step.keys ?? []), ...(step.columns ?? [])];
  const [parent] = parents;
  const isSamePlan = step.operation === "view" && parent?.api === step.api;
  const plan = UNIQUE.includes(step.operation)
    ? `#f${id}`
    : digest([
        step.operation,
        step.operation === "compare" || step.operation === "aggregate" ? step.method : "",
        step.api,
        step.joinType ?? "",
        ...parents.map(keyOf),
        ...inputs.map(keyOf),
      ]);
  const frame = {
    kind: "frame",
    id,
    ...step,
    broadcast: step.broadcast ?? (parents.length === 1 && parent?.broadcast),
    plan: isSamePlan ? parent.plan : plan,
    taint: taintOf(inputs, taintOf(parents, step.operation === "carried" ? m.impure(taint) : taint)),
    proof: parent?.proof ?? { proven: true },
    bindings: [],
  } as unknown as Frame;
  Object.assign(frame, factsOf(step, frame), facts, m.at.loading > 0 && { oldest: 0 });
  if (!m.at.loading) m.run.frames.push(frame);
  return frame;
}

/** A frame that was made where we cannot see. */
export function unknownFrame(
  m: Machine,
  origin: Value,
  site: Site,
  api: Api,
  proven: boolean,
  facts: Partial<Facts> = {},
): Frame {
  const taint = taintOf([origin]);
  const frame = derive(
    m,
    {
      operation: "unknown",
      method: origin.kind === "unknown" && origin.isParameter ? "parameter" : "",
      api,
      site,
      parents: [],
    },
    { sourceLoop: taint.loop, ...facts },
    taint,
  );
  frame.proof.proven = proven;
  if (origin.kind === "unknown") frame.bindings = origin.bindings ??= [];
  return frame;
}

/** One of several frames, of which nothing is known but its size. */
export function frameLike(m: Machine, model: Frame, origin: Unknown, site: Site): Frame {
  const { rows, input, streaming } = model;
  return unknownFrame(m, origin, site, model.api, model.proof.proven, { rows, input, streaming, layout: model.layout });
}

/** The value as a frame, if it can be one. An unknown value is only suspected until something proves it. */
export function asFrame(m: Machine, given: Value, site: Site, api: Api): Frame | undefined {
  const value = settled(given);
  if (value.kind === "frame") return value;
  if (value.kind !== "unknown" || value.shape || value.result) return undefined;
  if (value.like) return (value.refined = frameLike(m, value.like, value, site));
  if (value.suspect?.api !== api) value.suspect = unknownFrame(m, value, site, api, false);
  return value.suspect;
}

/** The value where Spark accepts nothing but a frame. */
export function requireFrame(m: Machine, value: Value, site: Site, api: Api): Frame {
  const frame = asFrame(m, value, site, api);
  // What only looked like a DataFrame, as `select` on Glue's collection of frames does, was none.
  const wasMisread = frame && !frame.proof.proven && frame.api !== api && api === "dynamic";
  return (wasMisread ? undefined : frame) ?? unknownFrame(m, value, site, api, false);
}

export function prove(frame: Frame): Frame {
  frame.proof.proven = true;
  return frame;
}
