import type { Intent } from "../../ir/intents";
import type { Node } from "../../ir/nodes";
import { descendants, methodOfCall, namesBoundIn, pathTo, statementsOf } from "../../ir/walk";
import type { Span, TextEdit } from "../../source/span";
import { type Dialect, type Edits, wordsOf } from "../dialect";
import { insert, Layout, replace } from "../layout";

const FUNCTIONS = "org.apache.spark.sql.functions";

/** One of Spark's functions by its short name where the file imports it and nothing hides it, or else by its path. */
function sparkFunction(layout: Layout, name: string, at: Span): string | undefined {
  const { cells } = layout.module;
  const entries = cells
    .flatMap((cell) => cell.statements)
    .flatMap((node) => (node.kind === "import" && node.end <= at.start ? node.entries : []));
  const own = entries.findLast(({ path }) => path.join(".") === `${FUNCTIONS}.${name}`);
  // A function that is imported under another name is left out of the wildcard beside it.
  const isImported = own
    ? own.alias === name
    : entries.some(({ path, alias }) => !alias && path.join(".") === FUNCTIONS);
  const isHidden = (word: string): boolean =>
    cells.some((cell) => namesBoundIn(cell).has(word) || [...descendants(cell)].some((node) => defines(node, word)));
  if (isImported && !isHidden(name)) return name;
  return isHidden("org") ? undefined : `${FUNCTIONS}.${name}`;
}

function defines(node: Node, name: string): boolean {
  if (node.kind === "import")
    return node.entries.some(({ path }) => path.at(-1) === name && path.join(".") !== `${FUNCTIONS}.${name}`);
  if (node.kind === "class") return node.parameters.flat().some((parameter) => parameter.name === name);
  return node.kind === "function" && node.name === name;
}

/** Where the code before `offset` ends, without the comments and space in between. */
function endOfCodeBefore(layout: Layout, offset: number): number {
  const end = layout.text.slice(0, offset).trimEnd().length;
  const comment = layout.module.comments.find((each) => each.start < end && end <= each.end);
  return comment ? endOfCodeBefore(layout, comment.start) : end;
}

function closingBrace(layout: Layout, node: Node, indent: string): TextEdit {
  const last = node.start + layout.of(node).trimEnd().length;
  const lineEnd = layout.lineEnd(last);
  const endsLine = /^[\s;]*(\/\/.*)?$/.test(layout.of({ start: last, end: lineEnd }));
  return insert(endsLine ? lineEnd : last, `${layout.eol}${indent}}`);
}

/** The grammar reads an indented line as a block, as Scala 3 does. To Scala 2 it is one expression, and needs braces. */
function enclose(layout: Layout, statement: Node): TextEdit[] {
  const [block, owner] = pathTo(layout.module, statement).slice(-3, -1).reverse();
  if (block?.kind !== "block" || !owner || block.statements.length > 1) return [];
  const opening = endOfCodeBefore(layout, statement.start);
  const isLambda = owner.kind === "function" && !owner.name;
  const isInBraces =
    isLambda && [owner.start, endOfCodeBefore(layout, owner.start) - 1].some((at) => layout.text[at] === "{");
  const isCase = !isLambda && layout.text.endsWith("=>", opening);
  if (isInBraces || isCase || "{:".includes(layout.text.charAt(opening - 1))) return [];
  return [
    insert(opening, " {"),
    closingBrace(
      layout,
      statement,
      layout.indentAt(Math.min(opening, owner.kind === "function" ? owner.start : opening)),
    ),
  ];
}

/** An expression that is no statement gets a block of its own. */
function before(layout: Layout, node: Node, lines: readonly string[]): Edits {
  const parent = pathTo(layout.module, node).at(-2);
  if (statementsOf(parent)) return [layout.before(node, lines), ...enclose(layout, node)];
  if (parent?.kind !== "function" || !parent.name) return undefined;
  const outer = layout.indentAt(parent.start);
  const opening = parent.start + layout.of({ start: parent.start, end: node.start }).trimEnd().length;
  const indent = layout.startsLine(node.start) ? layout.indentAt(node.start) : `${outer}  `;
  const body = [...lines, ""].map((line) => layout.eol + indent + line).join("");
  const edits = [replace({ start: opening, end: node.start }, ` {${body}`), closingBrace(layout, node, outer)];
  return layout.text[opening - 1] === "=" ? edits : undefined;
}

function name(words: string): string {
  return wordsOf(words)
    .map((word, place) => (place === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join("");
}

export const scala: Dialect = {
  not: "!",
  isEmpty: "isEmpty",
  addition: "_ + _",
  mapOf: (names, key, value) => `${names}.map(${key} => (${key}, ${value})).toMap`,
  name,
  string: (_, value) => `"${value}"`,
  define: (_, variable, value) => `val ${variable} = ${value}`,
  defineForLoop: (_, variable, value) => `lazy val ${variable} = ${value}`,
  enclose,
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
      if (!col && holds[place] !== "column") return undefined;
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
  const [count, when, expr] = ["count", "when", "expr"].map((word) => sparkFunction(layout, word, anchor));
  if (!count || !when || (intent.predicateIsSql && !expr)) return undefined;
  const test = intent.predicateIsSql ? `${expr}(${layout.of(predicate)})` : layout.of(predicate);
  // Lazy, so that it runs where the first count did: not for an empty loop, and inside any `Try` around it.
  const lines = [
    `lazy val ${counts} = {`,
    `  val ${values} = ${layout.of(intent.items)}.toList`,
    `  val ${tests} = ${values}.map(${item.name} => ${count}(${when}(${test}, 1)))`,
    `  val ${row} = ${layout.of(intent.frame)}.agg(${tests}.head, ${tests}.tail: _*).head()`,
    `  ${values}.zip(${values}.indices.map(${row}.getLong)).toMap`,
    "}",
  ];
  return [...(before(layout, anchor, lines) ?? [undefined]), replace(intent.count, `${counts}(${item.name})`)];
}
