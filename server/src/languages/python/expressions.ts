import type { Argument, Loop, Node, Parameter, Sequence, TypeName } from "../../ir/nodes";
import {
  literalNode,
  type Lowerers,
  type Lowering,
  numberNode,
  nothing,
  operator,
  positional,
  spanOf,
  stringNode,
  tuple,
  unescape,
} from "../lowering";
import { child, field, fields, namedChildren, type Syntax } from "../syntax";

export const PYTHON_LINKS: ReadonlySet<string> = new Set([
  "call",
  "attribute",
  "subscript",
  "binary_operator",
  "boolean_operator",
]);

export const PYTHON_EXPRESSIONS: Lowerers = {
  identifier: (node, l) => ({ kind: "name", start: node.start, end: node.end, name: l.name(node) }),
  integer: (node, l) => numberNode(node, l.text(node), true),
  float: (node, l) => numberNode(node, l.text(node), false),
  true: (node) => literalNode(node, true),
  false: (node) => literalNode(node, false),
  none: (node) => literalNode(node, null),
  string: (node, l) => stringNode(node, stringParts(node, l)),
  concatenated_string: (node, l) =>
    stringNode(
      node,
      namedChildren(node).flatMap((piece) => stringParts(piece, l)),
    ),
  attribute: (node, l) => {
    const name = field(node, "attribute") ?? { start: node.end, end: node.end };
    const object = l.part(field(node, "object"), node);
    return { kind: "member", start: node.start, end: node.end, object, name: l.name(name), nameSpan: spanOf(name) };
  },
  call: (node, l) => {
    const callee = l.part(field(node, "function"), node);
    const list = field(node, "arguments");
    const args = (list?.type === "generator_expression" ? [list] : namedChildren(list)).map((item) =>
      argument(item, l),
    );
    return { kind: "call", start: node.start, end: node.end, callee, args };
  },
  subscript: (node, l) => {
    const object = l.part(field(node, "value"), node);
    const keys = l.all(fields(node, "subscript"));
    return { kind: "index", ...spanOf(node), object, key: keys.length === 1 && keys[0] ? keys[0] : tuple(node, keys) };
  },
  slice: (node, l) => {
    const bounds: Node[] = [literalNode(node, null), literalNode(node, null), literalNode(node, null)];
    let place = 0;
    for (const part of node.children) {
      if (part.named) bounds[place] = l.lower(part);
      else place++;
    }
    return operator(node, "slice", bounds);
  },
  binary_operator: infix,
  boolean_operator: infix,
  comparison_operator: infix,
  not_operator: infix,
  unary_operator: infix,
  yield: (node, l) => operator(node, "yield", [l.optional(namedChildren(node)[0]) ?? nothing(node)]),
  parenthesized_expression: inner,
  await: inner,
  as_pattern_target: inner,
  list_splat_pattern: inner,
  list: (node, l) => sequence(node, "list", l),
  set: (node, l) => sequence(node, "list", l),
  dictionary: (node, l) => sequence(node, "map", l),
  tuple: (node, l) => sequence(node, "tuple", l),
  expression_list: (node, l) => sequence(node, "tuple", l),
  pattern_list: (node, l) => sequence(node, "tuple", l),
  tuple_pattern: (node, l) => sequence(node, "tuple", l),
  list_pattern: (node, l) => sequence(node, "tuple", l),
  pair: (node, l) => tuple(node, l.all(namedChildren(node))),
  list_comprehension: (node, l) => comprehension(node, "list", l),
  set_comprehension: (node, l) => comprehension(node, "list", l),
  generator_expression: (node, l) => comprehension(node, "list", l),
  dictionary_comprehension: (node, l) => comprehension(node, "map", l),
  conditional_expression: (node, l) => {
    const [chosen, condition, otherwise] = namedChildren(node);
    const arms = [
      { body: l.part(chosen, node), condition: l.part(condition, node) },
      { body: l.part(otherwise, node) },
    ];
    return { kind: "branch", ...spanOf(node), arms };
  },
  named_expression: (node, l) => ({
    kind: "assign",
    ...spanOf(node),
    target: l.part(field(node, "name"), node),
    value: l.part(field(node, "value"), node),
  }),
  lambda: (node, l) => ({
    kind: "function",
    ...spanOf(node),
    parameters: [parameters(field(node, "parameters"), l)],
    body: l.part(field(node, "body"), node),
    decorators: [],
  }),
};

function inner(node: Syntax, l: Lowering): Node {
  const [only, ...more] = namedChildren(node);
  return only && more.length === 0 ? l.lower(only) : l.opaque(node);
}

function infix(node: Syntax, l: Lowering): Node {
  const sign = node.children.find((part) => !part.named)?.type ?? "";
  return operator(node, sign, l.all(namedChildren(node)));
}

function stringParts(node: Syntax, l: Lowering): (string | Node)[] {
  const prefix = l.text(child(node, "string_start")).toLowerCase();
  const parts: (string | Node)[] = [];
  for (const part of node.children) {
    if (part.type === "interpolation") {
      const value = l.part(field(part, "expression"), part);
      // A format or a conversion changes the text in ways that we do not follow.
      parts.push(namedChildren(part).length > 1 ? { kind: "unknown", ...spanOf(part), children: [value] } : value);
    } else if (part.type === "string_content") {
      const text = prefix.includes("r") ? l.text(part) : unescape(l.text(part));
      parts.push(prefix.includes("f") ? text.replace(/([{}])\1/g, "$1") : text);
    }
  }
  return parts;
}

function argument(node: Syntax, l: Lowering): Argument {
  switch (node.type) {
    case "keyword_argument":
      return {
        start: node.start,
        end: node.end,
        value: l.part(field(node, "value"), node),
        name: l.name(field(node, "name")),
      };
    case "list_splat":
    case "list_splat_pattern":
      return { spread: "positional", ...positional(inner(node, l), node) };
    case "dictionary_splat":
      return { spread: "named", ...positional(inner(node, l), node) };
    default:
      return positional(l.lower(node), node);
  }
}

function sequence(node: Syntax, shape: Sequence["shape"], l: Lowering): Node {
  return { kind: "sequence", ...spanOf(node), shape, items: namedChildren(node).map((item) => argument(item, l)) };
}

function comprehension(node: Syntax, shape: "list" | "map", l: Lowering): Node {
  let body = l.part(field(node, "body"), node);
  let yields: Loop["yields"] = shape;
  for (const clause of node.children.toReversed()) {
    if (clause.type === "if_clause") {
      body = { kind: "branch", ...spanOf(node), arms: [{ condition: inner(clause, l), body }] };
    } else if (clause.type === "for_in_clause") {
      const target = l.part(field(clause, "left"), clause);
      const iterable = l.part(field(clause, "right"), clause);
      const [isLazy, isAsync] = [node.type === "generator_expression", child(clause, "async") !== undefined];
      body = { kind: "loop", ...spanOf(node), target, iterable, body, yields, isLazy, isAsync };
      yields = "flat";
    }
  }
  return body;
}

export function parameters(list: Syntax | undefined, l: Lowering): Parameter[] {
  return namedChildren(list).flatMap((node): Parameter[] => {
    if (node.type.endsWith("_separator")) return [];
    const head = node.type.endsWith("parameter") ? (namedChildren(node)[0] ?? node) : node;
    const stars = /^\**/.exec(l.text(head))?.[0].length ?? 0;
    return [
      {
        name: l.name({ start: head.start + stars, end: head.end }),
        type: pythonType(field(node, "type"), l),
        fallback: l.optional(field(node, "value")),
        rest: stars === 0 ? undefined : stars === 1 ? "positional" : "named",
      },
    ];
  });
}

/** Reads an annotation from its text, which also serves one that is quoted. `Optional[T]` and `T | None` are `T`. */
export function pythonType(node: Syntax | undefined, l: Lowering): TypeName | undefined {
  if (!node) return undefined;
  const tokens = l.compact(node).match(/[\p{L}\p{N}_.]+|[[\],|]/gu) ?? [];
  let next = 0;
  const one = (members: TypeName[]): TypeName => {
    const real = members.filter((member) => member.name !== "None");
    return real.length === 1 && real[0] ? real[0] : { name: "", args: [] };
  };
  const list = (separator: string, item: () => TypeName): TypeName[] => {
    const items = [item()];
    while (tokens[next] === separator && ++next) items.push(item());
    return items;
  };
  const union = (): TypeName => one(list("|", simple));
  const simple = (): TypeName => {
    const name = tokens[next] === "[" ? "" : (tokens[next++] ?? "");
    if (tokens[next] !== "[") return { name, args: [] };
    next++;
    const args = list(",", union);
    next++;
    return /(^|\.)(Optional|Union)$/.test(name) ? one(args) : { name, args };
  };
  return union();
}
