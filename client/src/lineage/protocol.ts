// The answer to `sparkvet/lineage`, which the server is type-checked against, and the view's own messages.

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

/** A line of a file or of a cell, from 0. */
export interface Line {
  readonly uri: string;
  readonly line: number;
}

export type ToView =
  /** `start` comes with the command: the view begins anew, at that line. */
  | { readonly kind: "lineage"; readonly answer: LineageAnswer; readonly start?: Line }
  | { readonly kind: "cursor"; readonly at: Line };

export type FromView =
  { readonly kind: "ready" } | { readonly kind: "reveal"; readonly location: Location; readonly keepFocus: boolean };
