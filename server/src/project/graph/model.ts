import type { NodeFacts } from "../../../../protocol/lineage";
import type { Place } from "../finding";

export interface GraphNode extends NodeFacts {
  readonly place: Place;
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
