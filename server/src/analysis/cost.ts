import { COSTLY_FORMATS } from "../catalog/io";
import { OPERATIONS } from "../catalog/operations";
import { hasFlag } from "../plan/data";
import type { Frame } from "../plan/plan";
import { dropsItsUdfs, type Needs } from "./pruning";
import { inputOf, isSmall } from "./rows";
import { shuffles } from "./shuffles";

export function callsUdf(frame: Frame, needs: Needs = "all"): boolean {
  return frame.operation === "udf" || (hasFlag(frame.columns, "udf") && !dropsItsUdfs(frame, needs));
}

/** What this one step costs, apart from the steps before it, where only some of its columns may be needed. */
export function workOf(frame: Frame, needs: Needs = "all"): "none" | "light" | "costly" {
  const { source } = frame;
  if (isSmall(inputOf(frame))) return "none";
  if (source)
    return source.kind === "batch" || source.kind === "database" || COSTLY_FORMATS.has(source.format ?? "")
      ? "costly"
      : "none";
  if (callsUdf(frame, needs)) return "costly";
  // A join that broadcasts one side, like a `map`, is one more narrow step.
  return OPERATIONS[frame.operation].shuffles && !shuffles(frame) ? "light" : OPERATIONS[frame.operation].work;
}

/** What to call a step's work in a message. */
export function nounOf(frame: Frame): string {
  const { source } = frame;
  if (source?.kind === "batch") return "micro-batch";
  if (source?.kind === "database" || source?.format === "jdbc") return "database query";
  if (source)
    return `${source.format === "text" ? "text" : (source.format?.split(".").at(-1)?.toUpperCase() ?? "table")} scan`;
  return callsUdf(frame) && !shuffles(frame) ? "UDF" : OPERATIONS[frame.operation].noun;
}
