import type { Hint, Join, Relation, Select, SqlExpression } from "../../ir/query";

/** sqlparser's tree. Its enums are objects with one key. */
export type Json = string | number | boolean | null | undefined | readonly Json[] | { readonly [key: string]: Json };

/** Starts the name of the column that stands for a SELECT's hints. */
export const HINT = "__hint";

type Hints = readonly (readonly Hint[])[];

const FILE_FORMATS = /^(parquet|delta|csv|json|orc|text|avro|binaryfile)$/i;
const OPERATORS: Readonly<Record<string, string>> = {
  Eq: "==",
  Spaceship: "<=>",
  NotEq: "!=",
  And: "and",
  Or: "or",
  Not: "not",
  Lt: "<",
  Gt: ">",
  LtEq: "<=",
  GtEq: ">=",
  Plus: "+",
  Minus: "-",
  Multiply: "*",
  Divide: "/",
  Modulo: "%",
};

export function part(node: Json, ...path: string[]): Json {
  return (
    path.reduce<Json>(
      (inner, key) => (inner && typeof inner === "object" ? (inner as Record<string, Json>)[key] : undefined),
      node,
    ) ?? undefined
  );
}

function list(node: Json, ...path: string[]): readonly Json[] {
  const found = part(node, ...path);
  return Array.isArray(found) ? (found as Json[]) : [];
}

function variant(node: Json): [string, Json] {
  if (typeof node === "string") return [node, undefined];
  return node && typeof node === "object" ? (Object.entries(node)[0] ?? ["", undefined]) : ["", undefined];
}

function word(node: Json): string {
  const value = part(node, "Identifier", "value") ?? part(node, "value");
  return typeof value === "string" ? value : "";
}

function number(node: Json): number | undefined {
  const digits = part(node, "Value", "value", "Number", "0");
  return typeof digits === "string" ? Number(digits) : undefined;
}

export function lowerQuery(query: Json, hints: Hints): Relation {
  let result = lowerBody(part(query, "body"), hints);
  const keys = list(query, "order_by", "kind", "Expressions").map((key) => lowerExpression(part(key, "expr"), hints));
  if (part(query, "order_by")) result = { kind: "sort", input: result, keys };
  const limit = part(query, "limit_clause", "LimitOffset", "limit");
  if (limit) result = { kind: "limit", input: result, count: number(limit) };
  const views = list(query, "with", "cte_tables").map(
    (view) => [word(part(view, "alias", "name")), lowerQuery(part(view, "query"), hints)] as const,
  );
  return views.length > 0 ? { kind: "with", views, body: result } : result;
}

function lowerBody(body: Json, hints: Hints): Relation {
  const [kind, node] = variant(body);
  if (kind === "Select") return lowerSelect(node, hints);
  if (kind === "Query") return lowerQuery(node, hints);
  if (kind === "Values") return { kind: "rows" };
  if (kind !== "SetOperation") return { kind: "unknown" };
  const operator =
    part(node, "op") !== "Union" ? "compare" : part(node, "set_quantifier") === "All" ? "unionAll" : "union";
  return { kind: "set", operator, sides: ["left", "right"].map((side) => lowerBody(part(node, side), hints)) };
}

function lowerSelect(select: Json, hints: Hints): Select {
  const all = (...path: string[]): SqlExpression[] =>
    list(select, ...path).map((node) => lowerExpression(part(node, "expr") ?? node, hints));
  const optional = (node: Json): SqlExpression | undefined => (node ? lowerExpression(node, hints) : undefined);
  const projected = list(select, "projection").map((item) => lowerItem(item, hints));
  const isHint = (column: SqlExpression): boolean => column.kind === "column" && column.name.startsWith(HINT);
  const tables = list(select, "from").flatMap((table): Join[] => [
    { relation: lowerTable(part(table, "relation"), hints), type: "cross", on: [] },
    ...list(table, "joins").map((join) => lowerJoin(join, hints)),
  ]);
  const groupBy = all("group_by", "Expressions", "0");
  const clusterBy = all("cluster_by");
  return {
    kind: "select",
    from: tables[0]?.relation,
    joins: tables.slice(1),
    explodes: list(select, "lateral_views").length > 0,
    where: optional(part(select, "selection")),
    groupBy: part(select, "group_by", "All") ? "all" : groupBy.length > 0 ? groupBy : undefined,
    having: optional(part(select, "having") ?? part(select, "qualify")),
    columns: projected.filter((column) => !isHint(column)),
    distinct: part(select, "distinct") === "Distinct",
    distributeBy: [...all("distribute_by"), ...clusterBy],
    sortBy: [...all("sort_by"), ...clusterBy],
    hints: projected.flatMap((column) =>
      column.kind === "column" && isHint(column) ? (hints[Number(column.name.slice(HINT.length))] ?? []) : [],
    ),
  };
}

function lowerItem(item: Json, hints: Hints): SqlExpression {
  const [kind, node] = variant(item);
  if (kind === "UnnamedExpr") return lowerExpression(node, hints);
  if (!kind.startsWith("ExprWithAlias")) return { kind: "column", name: "*" };
  return { kind: "alias", name: word(part(node, "alias")), value: lowerExpression(part(node, "expr"), hints) };
}

function lowerJoin(join: Json, hints: Hints): Join {
  const [operator, constraint] = variant(part(join, "join_operator"));
  const type = (/semi|anti/i.exec(operator) ?? /left|right|full|cross/i.exec(operator))?.[0].toLowerCase() ?? "inner";
  const on = part(constraint, "On");
  const using = list(constraint, "Using").map((name): SqlExpression => ({
    kind: "column",
    name: word(part(name, "0")),
  }));
  return { relation: lowerTable(part(join, "relation"), hints), type, on: on ? [lowerExpression(on, hints)] : using };
}

function lowerTable(table: Json, hints: Hints): Relation {
  const [kind, node] = variant(table);
  if (kind === "Derived") return lowerQuery(part(node, "subquery"), hints);
  if (kind === "NestedJoin")
    return lowerSelect({ from: [part(node, "table_with_joins")], projection: ["Wildcard"] }, hints);
  if (kind === "Pivot" || kind === "Unpivot") {
    const input = lowerSelect({ from: [{ relation: part(node, "table") }], projection: ["Wildcard"] }, hints);
    return kind === "Pivot"
      ? { ...input, groupBy: [{ kind: "column", name: "#others" }] }
      : { ...input, explodes: true };
  }
  if (kind !== "Table") return { kind: "unknown" };
  const names = list(node, "name").map(word);
  const [first = "", second] = names;
  if (part(node, "args")) {
    const count = number(part(list(node, "args", "args").at(-1), "Unnamed", "Expr"));
    return /^(range|explode|inline|stack)$/i.test(first) ? { kind: "rows", count } : { kind: "unknown" };
  }
  const isPath =
    second !== undefined && FILE_FORMATS.test(first) && part(node, "name", "1", "Identifier", "quote_style");
  if (isPath) return { kind: "files", format: first.toLowerCase(), path: second };
  const result: Relation = { kind: "table", name: names.join("."), alias: word(part(node, "alias", "name")) };
  return JSON.stringify(part(node, "sample") ?? "").includes('"Rows"') ? { kind: "limit", input: result } : result;
}

function lowerExpression(expression: Json, hints: Hints): SqlExpression {
  const [kind, node] = variant(expression);
  switch (kind) {
    case "Identifier":
      return { kind: "column", name: word(node) };
    case "CompoundIdentifier":
      return { kind: "column", name: word(list(node).at(-1)) };
    case "Value": {
      const [, value] = variant(part(node, "value"));
      return {
        kind: "literal",
        value: number(expression) ?? (typeof value === "string" || typeof value === "boolean" ? value : null),
      };
    }
    case "Nested":
      return lowerExpression(node, hints);
    case "Function":
      return lowerFunction(node, hints);
    default: {
      const [operator] = variant(part(node, "op"));
      const name =
        (Object.hasOwn(OPERATORS, operator) ? OPERATORS[operator] : undefined) ??
        `${kind} ${operator}`.trim().toLowerCase();
      return { kind: "call", name: part(node, "negated") ? `not ${name}` : name, args: expressionsIn(node, hints) };
    }
  }
}

const EXPRESSIONS =
  /^(Identifier|CompoundIdentifier|Value|Nested|Function|BinaryOp|UnaryOp|Cast|Case|Between|In\w+|Is\w+|\w*Like)$/;

/** The expressions and subqueries directly inside a node of a kind that we need not tell apart. */
function expressionsIn(node: Json, hints: Hints): SqlExpression[] {
  if (!node || typeof node !== "object") return [];
  if (part(node, "body") && "limit_clause" in node) return [{ kind: "subquery", query: lowerQuery(node, hints) }];
  const entries = Object.entries(node);
  if (entries.length === 1 && EXPRESSIONS.test(entries[0]?.[0] ?? "")) return [lowerExpression(node, hints)];
  return entries.flatMap(([key, inner]) =>
    key === "span" || key.endsWith("token") || key === "data_type" ? [] : expressionsIn(inner, hints),
  );
}

function lowerFunction(call: Json, hints: Hints): SqlExpression {
  const name = word(list(call, "name").at(-1)).toLowerCase();
  const args = expressionsIn(part(call, "args"), hints);
  const over = part(call, "over");
  if (!over) return { kind: "call", name, args };
  const spec = part(over, "WindowSpec");
  // A named window is defined elsewhere in the query.
  const isNamed = !spec || part(spec, "window_name");
  const partition = isNamed
    ? [{ kind: "column", name: "#window" } as const]
    : expressionsIn(part(spec, "partition_by"), hints);
  return { kind: "call", name, args, over: { partition, order: expressionsIn(part(spec, "order_by"), hints) } };
}
