import type { Place } from "../finding";

/** A `step` is narrow. A `fold` stands for a run of steps. */
export type NodeKind = "source" | "step" | "shuffle" | "cache" | "action" | "fold";

export interface Input {
  readonly from: string;
  /** Spark sends this side of a join to every executor. */
  readonly broadcast: boolean;
  /** Its rows are computed more than once. */
  readonly recomputed: boolean;
}

/** All of its text is plain, on one line, and may be the user's own. */
export interface GraphNode {
  /** Unique in its graph, except that a fold has the id of its last step: its readers are the same open or shut. */
  readonly id: string;
  readonly kind: NodeKind;
  /** The method. */
  readonly label: string;
  /** Its path, table, keys or arguments. */
  readonly detail: string;
  /** The variable or view that holds the result. */
  readonly name?: string;
  readonly place: Place;
  readonly inputs: readonly Input[];
  /** The actions that compute all of its rows. */
  readonly computedBy: readonly string[];
  /** Only where the work is repeated: how often in one execution, or `loop` for once in each iteration. */
  readonly recomputed?: number | "loop";
  readonly notes: readonly string[];
  /** Of a fold. */
  readonly steps?: readonly GraphNode[];
}

/** What the top level of a file, or one function or class in it, makes Spark do. */
export interface Graph {
  /** Unique in its file. */
  readonly name: string;
  /** Absent for the top level. */
  readonly definition?: Place;
  /** No other graph of the file holds it. The roots together show the whole file. */
  readonly isRoot: boolean;
  /** Each after its inputs. */
  readonly nodes: readonly GraphNode[];
}
