import type { NodeKind } from "../../../../protocol/lineage";
import type { Graph, GraphNode } from "./model";

const COUNTED: readonly NodeKind[] = ["source", "shuffle", "cache", "action"];

/** "2 sources, 1 shuffle, 2 actions". */
export function summaryOf({ nodes }: Graph): string {
  return COUNTED.flatMap((kind) => {
    const { length } = nodes.filter((node) => node.kind === kind);
    return length > 0 ? `${length} ${kind}${length > 1 ? "s" : ""}` : [];
  }).join(", ");
}

/** Its notes, after how often it is computed if that is more than once. */
export function remarksOn({ recomputed, notes }: GraphNode): string[] {
  if (recomputed === undefined) return [...notes];
  return [recomputed === "loop" ? "computed in every iteration" : `computed ${recomputed} times`, ...notes];
}
