import type { Node } from "../../ir/nodes";
import type { Span } from "../../source/span";
import { type Lowering, operator, positional, spanOf } from "../lowering";
import { field, namedChildren, type Syntax } from "../syntax";
import { argumentList, withPlaceholders } from "./arguments";

/** By first character, loosest first, as in section 6.12.3 of the Scala specification. */
const PRECEDENCE = ["|", "^", "&", "=!", "<>", ":", "+-", "*/%"];
const RENAMED: Readonly<Record<string, string>> = { "&&": "and", "||": "or" };

interface Operand extends Span {
  readonly node: Node;
  readonly syntax?: Syntax;
}

function isAssignment(sign: string): boolean {
  return /^[^=\p{L}].*=$/u.test(sign) && !["<=", ">=", "!=", "!=="].includes(sign);
}

function precedence(sign: string): number {
  if (isAssignment(sign)) return -2;
  if (/^[\p{L}_`]/u.test(sign)) return -1;
  const level = PRECEDENCE.findIndex((characters) => characters.includes(sign.charAt(0)));
  return level < 0 ? PRECEDENCE.length : level;
}

/** The grammar nests every operator to the left, so a run of them is flattened and grouped again. */
export function infix(root: Syntax, l: Lowering): Node {
  const run: Syntax[] = [];
  let first: Syntax | undefined = root;
  for (; first?.type === "infix_expression"; first = field(first, "left")) run.push(first);
  const operand = (syntax: Syntax | undefined): Operand => {
    const node = l.part(syntax, root);
    return { node, syntax, ...spanOf(syntax ?? node) };
  };
  const operands = [operand(first)];
  const signs: Syntax[] = [];
  const reduceFrom = (level: number): void => {
    for (let sign = signs.at(-1); sign && precedence(l.text(sign)) >= level; sign = signs.at(-1)) {
      const [left, right] = operands.splice(-2);
      if (left && right) operands.push({ start: left.start, end: right.end, node: apply(left, sign, right, l) });
      signs.pop();
    }
  };
  for (const link of run.reverse()) {
    const sign = field(link, "operator") ?? link;
    const text = l.text(sign);
    reduceFrom(precedence(text) + (text.endsWith(":") ? 0.5 : 0));
    signs.push(sign);
    operands.push(operand(field(link, "right")));
  }
  reduceFrom(-Infinity);
  return operands[0]?.node ?? l.opaque(root);
}

function apply(left: Operand, sign: Syntax, right: Operand, l: Lowering): Node {
  const name = l.name(sign);
  const at = { start: left.start, end: right.end };
  if (isAssignment(name)) {
    const value = operator(at, RENAMED[name.slice(0, -1)] ?? name.slice(0, -1), [{ ...left.node }, right.node]);
    return { kind: "assign", ...at, target: left.node, value };
  }
  if (precedence(name) !== -1) return operator(at, RENAMED[name] ?? name, [left.node, right.node]);
  // `new A with B` reaches us as an operator.
  if (name === "with") return left.node;
  const isList = right.syntax?.type === "tuple_expression" || right.syntax?.type === "unit";
  return {
    kind: "call",
    ...at,
    callee: {
      kind: "member",
      start: at.start,
      end: sign.end,
      object: left.node,
      name,
      nameSpan: spanOf(sign),
      infix: true,
    },
    args: isList ? argumentList(namedChildren(right.syntax), l) : [positional(withPlaceholders(right.node), right)],
  };
}
