import { OPERATIONS } from "../catalog/operations";
import { type Key, stringOf } from "../flow/known";
import { MAX_NEEDED_NAMES } from "../limits";
import { type Expression, hasFlag } from "../plan/data";
import type { Frame } from "../plan/plan";
import { schemaOf } from "../plan/schemas";
import { isKnownName } from "./columns";

/** The names of the columns that something needs. Spark computes no others. */
export type Needs = ReadonlySet<string> | "all";

export const NO_COLUMNS: Needs = new Set();

export function needsNone(needs: Needs): boolean {
  return needs !== "all" && needs.size === 0;
}

export function neededByBoth(first: Needs, second: Needs): Needs {
  if (first === "all") return second;
  return second === "all" ? first : new Set([...first].filter((name) => second.has(name)));
}

/** The step only adds columns, and nothing needs them. */
export function isPruned(frame: Frame, needs: Needs): boolean {
  if (!["assign", "window", "model"].includes(frame.operation)) return false;
  if (needsNone(needs)) return true;
  const computed = frame.columns?.filter((column) => column.kind !== "reference") ?? [];
  return computed.length > 0 && !computed.some((column) => isNeeded(column, needs));
}

/** The step's UDFs only make columns that nothing needs, so Spark calls none of them. */
export function dropsItsUdfs({ api, operation, columns = [] }: Frame, needs: Needs): boolean {
  if (api !== "dataframe" || (operation !== "select" && operation !== "assign")) return false;
  return hasFlag(columns, "udf") && !columns.some((column) => hasFlag([column], "udf") && isNeeded(column, needs));
}

/** What a step needs of its parents' columns. */
export function needsBelow(frame: Frame, needs: Needs): Needs {
  const { operation, columns = [], keys = [], projection } = frame;
  if (frame.api !== "dataframe") return "all";
  if (needs === "all" && frame.heading.naming.kind === "drop") {
    const kept = namesOf(frame);
    if (kept && kept.length <= MAX_NEEDED_NAMES) return new Set(kept);
  }
  const used = columns.filter((column) => isNeeded(column, needs));
  switch (operation) {
    case "select":
    case "assign":
    case "window":
    case "rename":
      if (needsNone(needs)) return needs;
      // SQL's `*` is not among the columns, so a name that none of them has comes from below.
      if (projection === "only" && needs === "all")
        return frame.method.startsWith("select") ? including(NO_COLUMNS, used) : needs;
      return projection ? including(without(needs, columns), used) : "all";
    case "aggregate": {
      const isSpelledOut =
        columns.length > 0 ? columns.every((column) => hasFlag([column], "aggregate")) : frame.method === "count";
      return isSpelledOut && (needs !== "all" || frame.method === "agg" || frame.method === "count")
        ? including(NO_COLUMNS, [...keys, ...used])
        : "all";
    }
    case "filter":
    case "join":
      return columns.length > 0 ? including(needs, columns) : "all";
    case "distinct":
      return keys.length > 0 ? including(needs, keys) : "all";
    case "sort":
    case "sortWithin":
    case "repartition":
      return including(needs, keys);
    case "union":
    case "model":
      // The one matches columns by place, and the other does not show which it reads.
      return needsNone(needs) ? needs : "all";
    default:
      return OPERATIONS[operation].readsColumns ? "all" : needs;
  }
}

/** In lower case, where all of them are known. */
function namesOf({ heading }: Frame): string[] | undefined {
  const { closedBy, fields } = schemaOf(heading);
  const names = fields.flatMap(({ name }) => name?.toLowerCase() ?? []);
  return closedBy && names.length === fields.length ? names : undefined;
}

/** What one side of a join has to give, of all that is needed below the join. */
export function needsOfSide(join: Frame, place: number, needs: Needs): Needs {
  const { api, joinType, parents } = join;
  const isOnlyMatched = api === "dataframe" && place === 1 && (joinType === "semi" || joinType === "anti");
  const wanted = isOnlyMatched ? needsBelow(join, NO_COLUMNS) : needs;
  const side = parents[place];
  const own = wanted !== "all" && wanted.size > 0 && side ? namesOf(side) : undefined;
  return own ? neededByBoth(new Set(own), wanted) : wanted;
}

/** The share of a source's columns that is needed, where its schema is known. */
export function neededShareOf(source: Frame, needs: ReadonlySet<string>): number | undefined {
  const names = namesOf(source);
  return names?.length ? names.filter((name) => needs.has(name)).length / names.length : undefined;
}

function isPlain(name: Key | undefined): name is string {
  return isKnownName(name) && !name.includes("*");
}

function isNeeded({ name }: Expression, needs: Needs): boolean {
  return needs === "all" || (isPlain(name) ? needs.has(name) : needs.size > 0);
}

function without(needs: Needs, made: readonly Expression[]): Needs {
  return needs === "all" ? needs : new Set([...needs].filter((name) => !made.some((column) => column.name === name)));
}

const COMPARES = /^([=!]=|[<>]=?|<=>|between|isin|isInCollection)$/;

function including(needs: Needs, columns: readonly Expression[]): Needs {
  if (needs === "all" || hasFlag(columns, "opaque")) return "all";
  const names = new Set(needs);
  const parts = new Set(columns);
  for (const { kind, key, value, args, form = "" } of parts) {
    if (parts.size > MAX_NEEDED_NAMES || names.size > MAX_NEEDED_NAMES) return "all";
    if (kind === "udf") return "all";
    if (kind === "reference" ? !isPlain(key) : value && value.kind !== "constant") return "all";
    // Some functions take a string for a column's name, and `a.b` is a table's column or a column's field.
    const name = kind === "reference" && isKnownName(key) ? key : stringOf(value)?.toLowerCase();
    for (const piece of name === undefined ? [] : [name, ...name.split(".")]) names.add(piece);
    // What a column is compared with is a value, known or not.
    const operands = COMPARES.test(form) ? args.filter((argument) => argument.kind !== "literal") : args;
    for (const argument of operands) parts.add(argument);
  }
  return names;
}
