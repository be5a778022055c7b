// The messages between the extension and its view.
import type { LineageAnswer, Location } from "../../../protocol/lineage";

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
