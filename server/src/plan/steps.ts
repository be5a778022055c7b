import type { Arm, Site } from "../flow/execution";
import type { Closed, Expression, Options } from "./data";
import type { Location } from "./locations";

// What one step of a plan does, as a union by operation. catalog/operations.ts has what each does to rows.

type Columns = readonly Expression[];

/** `columns` are all that the step keeps, or are added to what it gets. */
export type Projection = "only" | "adds";

export type JoinType = "inner" | "cross" | "left" | "right" | "full" | "semi" | "anti" | "unknown";

interface Stored {
  /** The path, table or query, with `…` for what is not known. */
  readonly label: string | undefined;
  readonly location: Location;
  readonly format: string | undefined;
  /** Absent where the read takes none, as in SQL. */
  readonly options: Options | undefined;
  readonly isStream: boolean;
  /** A table's snapshots or history, or a catalog's own tables. */
  readonly isListing: boolean;
}

export type Source = Closed<
  /** `locations` has each of the paths that are read together. */
  | (Stored & { readonly kind: "files"; readonly locations: readonly Location[] })
  | (Stored & { readonly kind: "table" })
  /** `isQuery` where it reads no bare table on any path, and `isLimited` where it keeps a few rows in that database's own words. */
  | (Stored & { readonly kind: "database"; readonly isQuery: boolean; readonly isLimited: boolean })
  /** Rows that the code spells out, or the short answer of a command. */
  | { readonly kind: "literal" }
  /** Rows from a value on the driver, which is the step's first input. */
  | { readonly kind: "driver" }
  | { readonly kind: "range"; readonly count: number | undefined }
  /** A micro-batch. `stream` is the id of the frame that it is cut from. */
  | { readonly kind: "batch"; readonly stream: number | undefined }
>;

/** Only the DataFrame API shows a step's columns and keys, so they are absent for the others, and for user code. */
export type Step =
  | { readonly operation: "source"; readonly source: Source }
  /** Made where we cannot see: by a caller, by a query that we cannot read, or anywhere else. */
  | { readonly operation: "unknown"; readonly origin: "parameter" | "query" | "elsewhere" }
  /** `arms` has the arm in which each parent is chosen. */
  | { readonly operation: "merge"; readonly arms: readonly (Arm | undefined)[] }
  | { readonly operation: "carried" }
  /** `standsForItems` where its parent is one of a loop's items, and it is any of them. */
  | { readonly operation: "view"; readonly hint?: "broadcast"; readonly standsForItems?: true }
  | {
      readonly operation: "select" | "assign" | "rename" | "fill" | "expand";
      readonly columns?: Columns;
      readonly projection?: Projection;
    }
  | {
      readonly operation: "window";
      readonly keys: Columns;
      readonly columns?: Columns;
      readonly projection?: Projection;
    }
  | {
      readonly operation: "aggregate";
      readonly keys?: Columns;
      readonly columns?: Columns;
      readonly projection?: Projection;
      /** Its `pivot`, if that is not given the values. */
      readonly openPivot?: Site;
      readonly isPivoted?: boolean;
    }
  | { readonly operation: "drop" | "filter"; readonly columns?: Columns }
  | { readonly operation: "sort" | "sortWithin" | "distinct" | "regroup"; readonly keys?: Columns }
  | { readonly operation: "limit" | "coalesce"; readonly count: number | undefined }
  | { readonly operation: "repartition"; readonly count: number | undefined; readonly keys?: Columns }
  /** `columns` is its condition. */
  | { readonly operation: "join"; readonly joinType: JoinType; readonly keys?: Columns; readonly columns?: Columns }
  | { readonly operation: "checkpoint"; readonly isEager: boolean }
  | { readonly operation: "sample" | "map" | "udf" | "model" | "union" | "compare" };
