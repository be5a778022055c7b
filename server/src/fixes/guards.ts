import type { Site } from "../flow/execution";
import { stackOf } from "../flow/paths";
import type { Module, Node } from "../ir/nodes";
import { descendants, pathTo, statementsOf } from "../ir/walk";

// Whether the code is ready for a column not to be there.

const ASKS =
  /^(columns|schema|dtypes|fieldNames|fields|names|contains|exists|forall|issubset)$|col(umn)?s?(_|$|[A-Z])|[fF]ield|Col/;
/** Which class an object is of decides which columns its methods give. */
const ASKS_KIND = /^(__(str|class|name)__|getClass)$/;
const MAKES_COLUMN = /^(withColumn\w*|collect\w*)$/;
const EXPECTS_FAILURE = /^(Try|catchNonFatal|raises|assertRaises\w*|intercept|assertThrows|suppress)$/;
/** A longer `try` is there for whatever goes wrong in the job. */
const SHORT_TRY = 3;

function asksFor(condition: Node | undefined, name: string): boolean {
  return (
    condition !== undefined &&
    [...descendants(condition)].some((node) => {
      if (node.kind === "operator") return /(^| )in$/.test(node.operator) && node.operands[1]?.kind !== "sequence";
      if (node.kind === "member" && ASKS_KIND.test(node.name)) return true;
      if (node.kind === "literal") return String(node.value).toLowerCase() === name.toLowerCase();
      return (
        (node.kind === "member" || node.kind === "name") &&
        !MAKES_COLUMN.test(node.name) &&
        (ASKS.test(node.name) || /^(has|missing|is_?present)/i.test(node.name))
      );
    })
  );
}

function leaves(node: Node): boolean {
  return [...descendants(node)].some(
    (each) => each.kind === "jump" || (each.kind === "call" && "name" in each.callee && each.callee.name === "exit"),
  );
}

/** The statement asks for the column, or tries it, and goes no further where it is missing. */
function leavesWithout(statement: Node, name: string): boolean {
  if (statement.kind === "branch")
    return (
      !statement.isAssertion && statement.arms.some(({ condition, body }) => asksFor(condition, name) && leaves(body))
    );
  const isName = (node: Node): boolean => node.kind === "literal" && node.value === name;
  return (
    statement.kind === "try" &&
    (statementsOf(statement.body)?.length ?? 1) === 1 &&
    [...descendants(statement.body)].some(isName) &&
    statement.handlers.some(({ body }) => leaves(body))
  );
}

function shields(node: Node, inner: Node | undefined, name: string, { document }: Module): boolean {
  switch (node.kind) {
    case "branch":
      // Nothing has been asked yet.
      if (inner && inner === (node.subject ?? node.arms[0]?.condition)) return false;
      return asksFor(node.subject, name) || node.arms.some(({ condition }) => asksFor(condition, name));
    case "try": {
      const isAimed =
        node.handlers.length > 0 && document.text.slice(node.body.end, node.end).includes("AnalysisException");
      const isShort = (statementsOf(node.body)?.length ?? 1) <= SHORT_TRY;
      return (
        inner === node.body &&
        (isAimed ||
          (isShort &&
            node.handlers.some(
              ({ body }) => ![...descendants(body)].some((each) => each.kind === "jump" && each.jump === "throw"),
            )))
      );
    }
    case "call":
      return inner !== node.callee && "name" in node.callee && EXPECTS_FAILURE.test(node.callee.name ?? "");
    case "unknown":
      return (
        node.statement === "with" &&
        node.children
          .slice(0, -1)
          .some((item) =>
            [...descendants(item)].some((each) => "name" in each && EXPECTS_FAILURE.test(each.name ?? "")),
          )
      );
    case "operator":
      return (
        (node.operator === "and" || node.operator === "or") &&
        inner !== node.operands[0] &&
        asksFor(node.operands[0], name)
      );
    default: {
      const before = statementsOf(node)?.filter(({ end }) => end <= (inner?.start ?? 0)) ?? [];
      return before.some((each) => leavesWithout(each, name));
    }
  }
}

/** The place, or a call that leads there, lies behind a test of the columns or where the error is caught. */
export function isGuarded(site: Site, name: string): boolean {
  return stackOf(site).some(({ module, node }) =>
    pathTo(module, node).some((each, place, path) => shields(each, path[place + 1], name, module)),
  );
}
