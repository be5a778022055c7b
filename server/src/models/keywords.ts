import { METHOD_PARAMETERS, SCALA_ORDER } from "../catalog/signatures";
import { type Arguments, type Invocation, itemsOf, NO_NAMES, type Value } from "../interpreter/values";

// A named argument means what it would in its place, so the models read most arguments by place alone.

/** For a call of Spark's own. What Python passes as an option, or after a parameter that it skips, keeps its name. */
export function withKeywordsInPlace(call: Invocation, inPython?: readonly string[]): Invocation {
  const { name, args, site } = call;
  if (args.named.size === 0 || args.spreadAt !== undefined) return call;
  if (site.module.document.language === "scala") return { ...call, args: placedInScala(call) };
  return { ...call, args: placedInPython(args, inPython ?? METHOD_PARAMETERS.get(name) ?? []) };
}

function placedInPython(args: Arguments, parameters: readonly string[]): Arguments {
  const positional = [...args.positional];
  const named = new Map(args.named);
  for (const parameter of parameters.slice(positional.length)) {
    const value = named.get(parameter);
    if (!value) break;
    named.delete(parameter);
    positional.push(value);
  }
  return { ...args, positional, named };
}

/** Spark has overloads where other Scala has defaults, so a name skips nothing. */
function placedInScala({ args, site: { node } }: Invocation): Arguments {
  const given = [...args.named];
  if (given.every(([name]) => SCALA_ORDER.includes(name)))
    given.sort(([a], [b]) => SCALA_ORDER.indexOf(a) - SCALA_ORDER.indexOf(b));
  const positional: Value[] = [...args.positional];
  let spreadAt: number | undefined;
  for (const [name, value] of given) {
    const isSpread = node.kind === "call" && node.args.some((each) => each.name === name && each.spread);
    const items = isSpread && value.kind === "collection" ? itemsOf(value) : undefined;
    if (isSpread && !items?.complete) spreadAt = positional.length;
    positional.push(...(items?.complete ? items.values : [value]));
  }
  return { ...args, positional, named: NO_NAMES, spreadAt };
}
