import type { Lowering } from "../lowering";
import { field, named, type Syntax } from "../syntax";

/**
 * A block's statements. When a `val`'s value starts on the next line and is not indented, the grammar takes the rest of
 * the block for that value; they are given back to the block.
 */
export function statementsOf(block: Syntax, l: Lowering): Syntax[] {
  return named(block).flatMap((statement) => {
    const value = /^va[lr]_definition$/.test(statement.type) ? field(statement, "value") : undefined;
    const [first, second] = value?.type === "indented_block" ? named(value) : [];
    if (!value || !first || !second || columnOf(second, l) > columnOf(statement, l)) return [statement];
    const children = statement.children.map((child) => (child === value ? { ...first, field: "value" } : child));
    const [own, ...rest] = statementsOf(value, l);
    return own === first ? [{ ...statement, end: first.end, children }, ...rest] : [statement];
  });
}

function columnOf({ start }: Syntax, { cell }: Lowering): number {
  const at = start - cell.start;
  return at - cell.code.lastIndexOf("\n", at);
}
