import type { Intent } from "../../ir/intents";
import type { Node } from "../../ir/nodes";
import { descendants, methodOfCall, namesBoundIn, pathTo, statementsOf } from "../../ir/walk";
import type { Span, TextEdit } from "../../source/span";
import { type Dialect, type Edits, wordsOf } from "../dialect";
import { insert, Layout, replace } from "../layout";

const FUNCTIONS = "org.apache.spark.sql.functions";

/** One of Spark's functions by its short name where the file imports it and nothing hides it. */
function sparkFunction(layout: Layout, name: string, at: Span): string {
  const { cells } = layout.module;
  const entries = cells
    .flatMap((cell) => cell.statements)
    .flatMap((node) => (node.kind === "import" && node.end <= at.start ? node.entries : []));
  const isImported = entries.some(({ path, alias }) =>
    alias === undefined ? path.join(".") === FUNCTIONS : alias === name && path.join(".") === `${FUNCTIONS}.${name}`,
  );
  const isHidden = cells.some(
    (cell) => namesBoundIn(cell).has(name) || [...descendants(cell)].some((node) => defines(node, name)),
  );
  return isImported && !isHidden ? name : `${FUNCTIONS}.${name}`;
}

function defines(node: Node, name: string): boolean {
  if (node.kind === "import")
    return node.entries.some(({ path }) => path.at(-1) === name && path.join(".") !== `${FUNCTIONS}.${name}`);
  if (node.kind === "class") return node.parameters.flat().some((parameter) => parameter.name === name);
  return node.kind === "function" && node.name === name;
}

/** An expression that is no statement gets a block of its own. */
function before(layout: Layout, node: Node, lines: readonly string[]): Edits {
  const parent = pathTo(layout.module, node).at(-2);
  if (statementsOf(parent)) return [layout.before(node, lines)];
  if (parent?.kind !== "function" || !parent.name) return undefined;
  const outer = layout.indentAt(parent.start);
  const opening = parent.start + layout.of({ start: parent.start, end: node.start }).trimEnd().length;
  const indent = layout.startsLine(node.start) ? layout.indentAt(node.start) : `${outer}  `;
  const body = [...lines, ""].map((line) => layout.eol + indent + line).join("");
  const end = /^\s*(\/\/.*)?$/.test(layout.of({ start: node.end, end: layout.lineEnd(node.end) }))
    ? layout.lineEnd(node.end)
    : node.end;
  const edits: TextEdit[] = [
    replace({ start: opening, end: node.start }, ` {${body}`),
    insert(end, `${layout.eol}${outer}}`),
  ];
  return layout.text[opening - 1] === "=" ? edits : undefined;
}

function name(words: string): string {
  return wordsOf(words)
    .map((word, place) => (place === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join("");
}

export const scala: Dialect = {
  name,
  string: (_, value) => `"${value}"`,
  define: (_, variable, value) => `val ${variable} = ${value}`,
  before,
  release: (layout, call, after, givesNothing) => {
    const [block, owner] = pathTo(layout.module, after).slice(-3, -1).reverse();
    const isValue = block?.kind === "block" && block.statements.at(-1) === after && owner !== undefined;
    if (
      !isValue ||
      (owner.kind === "function" && owner.returns?.name === "Unit") ||
      (owner.kind === "loop" && !owner.yields)
    )
      return [call];
    return givesNothing ? [call, "()"] : undefined;
  },
  // `repartition` takes no names, only columns.
  columns: (layout, { args, holds }) => {
    if (holds.includes("names") && args.length > 1) return undefined;
    const texts = args.map(({ value }, place) => {
      const col = sparkFunction(layout, "col", value);
      if (holds[place] === "names")
        return Layout.isChainable(value) ? `${layout.of(value)}.map(${col}): _*` : undefined;
      return holds[place] === "name" ? `${col}(${layout.of(value)})` : layout.of(value);
    });
    return texts.includes(undefined) ? undefined : texts.join(", ");
  },
  // A length is an Int, and a count a Long.
  count: (_, { length, call }) => {
    const method = methodOfCall(call);
    return method && !method.infix
      ? [replace({ start: method.nameSpan.start, end: length.end }, "count().toInt")]
      : undefined;
  },
  // A Dataset's own iterator is Java's, which would need an import that differs between Scala versions.
  iterate: ({ call, isRdd }) => {
    const method = methodOfCall(call);
    return method && !method.infix
      ? [replace({ start: method.nameSpan.start, end: call.end }, `${isRdd ? "" : "rdd."}toLocalIterator`)]
      : undefined;
  },
  countTogether,
};

function countTogether(layout: Layout, intent: Intent & { kind: "count-together" }): Edits {
  const { item, predicate, before: anchor } = intent;
  if (!Layout.isChainable(intent.frame) || !Layout.isChainable(intent.items)) return undefined;
  const [values = "", tests = "", row = "", counts = ""] = ["values", "tests", "row", "counts"].map((word) =>
    layout.freshName(name(`${item.name} ${word}`)),
  );
  const call = (method: string, ...args: string[]): string =>
    `${sparkFunction(layout, method, anchor)}(${args.join(", ")})`;
  const test = intent.predicateIsSql ? call("expr", layout.of(predicate)) : layout.of(predicate);
  const lines = [
    `val ${values} = ${layout.of(intent.items)}.toList`,
    `val ${tests} = ${values}.map(${item.name} => ${call("count", call("when", test, "1"))})`,
    `lazy val ${row} = ${layout.of(intent.frame)}.agg(${tests}.head, ${tests}.tail: _*).head()`,
    `val ${counts} = ${values}.zip(${values}.indices.map(place => ${row}.getLong(place))).toMap`,
  ];
  return [...(before(layout, anchor, lines) ?? [undefined]), replace(intent.count, `${counts}(${item.name})`)];
}
