// The answer to `sparkvet/lineage`. The server and the view are both type-checked against it.

export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Location {
  readonly uri: string;
  readonly range: { readonly start: Position; readonly end: Position };
}

export type NodeKind = "source" | "step" | "shuffle" | "cache" | "action" | "fold";

export interface LineageNode {
  /** A fold has the id of its last step. */
  readonly id: string;
  readonly kind: NodeKind;
  readonly label: string;
  readonly detail: string;
  readonly name?: string;
  readonly location: Location;
  /** The location in words. */
  readonly where: string;
  /** The location in a few characters: `:12`, `[3]:12` in a cell, and after an arrow in another file. */
  readonly mark: string;
  readonly inputs: readonly { readonly from: string; readonly broadcast: boolean; readonly recomputed: boolean }[];
  readonly computedBy: readonly string[];
  readonly recomputed?: number | "loop";
  readonly notes: readonly string[];
  readonly steps?: readonly LineageNode[];
}

export interface LineageGraph {
  readonly name: string;
  readonly summary: string;
  /** Absent for the top level. */
  readonly definition?: Location;
  /** The roots together show the whole file. */
  readonly isRoot: boolean;
  readonly nodes: readonly LineageNode[];
}

export interface LineageAnswer {
  readonly graphs: readonly LineageGraph[];
  /** Why the file could not be read. */
  readonly problem?: string;
}
