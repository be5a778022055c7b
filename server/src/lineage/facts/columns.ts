import { COLUMN_FLAGS, type Column } from "../values";
import type { Frame } from "../model";
import { conjuncts } from "../spark/columns";
import { ancestorsOf } from "./ancestors";

export function isConstant(column: Column): boolean {
  return (column.flags & COLUMN_FLAGS.varies) === 0;
}

/** What a named column may be computed from, by each way back through the lineage. Empty where it is read as it is. */
export function definitionsOf(frame: Frame, name: string): Column[] {
  const found: Column[] = [];
  ancestorsOf(frame, (step) => {
    const definition = definitionIn(step, name);
    if (definition?.form === "reference")
      found.push(...step.parents.flatMap((parent) => definitionsOf(parent, definition.key)));
    else if (definition) found.push(definition);
    return !definition && step.operation !== "union" && step.api !== "rdd";
  });
  return found;
}

function definitionIn(step: Frame, name: string): Column | undefined {
  if (step.projection) return step.columns?.findLast((column) => column.name === name && column.key !== name);
  if (step.operation !== "filter") return undefined;
  // After `where(day == today)` the column has that one value.
  for (const { form, args } of step.columns?.flatMap(conjuncts) ?? []) {
    const other =
      form === "==" && args.length === 2 ? args[1 - args.findIndex((side) => side.key === name)] : undefined;
    if (other && isConstant(other)) return other;
  }
  return undefined;
}

/** The column has the same value in every row. */
export function hasOneValue(frame: Frame, column: Column): boolean {
  return column.form === "reference" ? definitionsOf(frame, column.key).some(isConstant) : isConstant(column);
}
