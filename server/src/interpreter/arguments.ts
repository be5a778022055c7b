import { CLEAN, type Site } from "../flow/execution";
import { stringOf } from "../flow/known";
import type { Argument, Call, Parameter } from "../ir/nodes";
import { store } from "./assignments";
import { anyItem } from "./collections";
import { evaluate } from "./evaluate";
import { collection, elementsOf, items, mapOfKeywords } from "./items";
import type { Machine } from "./machine";
import { force } from "./names";
import type { Scope } from "./state";
import { ofType } from "./types";
import {
  type Arguments,
  itemsOf,
  NO_NAMES,
  NONE,
  type Origin,
  PARAMETER,
  taintOf,
  unknown,
  type Value,
} from "./values";

export function evaluateArguments(m: Machine, node: Call, callee?: Value): Arguments {
  const written = node.args.map((argument, place) =>
    isByName(callee, argument, place) ? defer(m, argument) : evaluate(m, argument.value),
  );
  if (node.args.every(isPlain))
    return { positional: written, named: NO_NAMES, spreadAt: undefined, open: false, written };
  const positional: Value[] = [];
  const named = new Map<string, Value>();
  let spreadAt: number | undefined;
  let open = false;
  // Scala allows a name before an unnamed argument only in its own place, as in `select(cols = a, b)`.
  const lastUnnamed = node.args.findLastIndex(isPlain);
  node.args.forEach((argument, place) => {
    const value = written[place] ?? NONE;
    const known = value.kind === "collection" ? itemsOf(value) : undefined;
    if (argument.spread === "named") {
      open ||= !known?.complete;
      known?.keys?.forEach((key, index) => named.set(stringOf(key) ?? "", known.values[index] ?? value));
    } else if (argument.name !== undefined && place > lastUnnamed) named.set(argument.name, value);
    else if (argument.spread && value.kind === "collection" && known?.complete)
      positional.push(...elementsOf(m, value));
    else {
      if (argument.spread) spreadAt ??= positional.length;
      positional.push(value);
    }
  });
  return { positional, named, spreadAt, open, written };
}

function isPlain({ name, spread }: Argument): boolean {
  return name === undefined && !spread;
}

function isByName(callee: Value | undefined, argument: Argument, place: number): boolean {
  if (callee?.kind !== "closure") return callee?.kind === "native" && callee.byName === place;
  const list = callee.node.parameters[callee.given.length];
  return (
    (argument.name === undefined ? list?.[place] : list?.find(({ name }) => name === argument.name))?.byName === true
  );
}

function defer(m: Machine, argument: Argument): Value {
  const { scope, exits } = m.at;
  return {
    kind: "deferred",
    taint: CLEAN,
    force: (caller) => m.within({ scope, exits, caller }, () => evaluate(m, argument.value)),
  };
}

/** Binds one parameter list in the current scope. Without arguments, each is whatever a caller might pass. */
export function bindParameters(
  m: Machine,
  parameters: readonly Parameter[],
  args: Arguments | undefined,
  site: Site,
  callerScope: Scope,
): void {
  const { scope } = m.at;
  let next = 0;
  for (const parameter of parameters) {
    let value: Value | undefined;
    if (!args)
      value = unknown(m.at.given, parameter.rest && "many", isOffByDefault(parameter) ? OFF_BY_DEFAULT : PARAMETER);
    else if (parameter.rest === "named") value = restNamed(m, parameters, args);
    else if (parameter.rest) {
      value = restPositional(m, args, next, site);
      next = Infinity;
    } else {
      value = args.named.get(parameter.name);
      if (!value && args.spreadAt !== undefined && next >= args.spreadAt && next !== Infinity)
        value = unknown(taintOf(args.positional));
      value ??= args.positional[next++];
      if (!value && parameter.implicit) value = implicitValue(parameter, callerScope, site);
      if (!value && parameter.fallback && !args.open) value = evaluate(m, parameter.fallback);
      value ??= unknown(m.impure(CLEAN));
    }
    const slot = scope.slot(parameter.name);
    const type = parameter.rest ? parameter.type && { name: "Seq", args: [parameter.type] } : parameter.type;
    store(m, slot, parameter.name, ofType(m, value, type, site));
    if (parameter.implicit) (scope.implicits ??= []).push({ type: parameter.type, slot });
  }
}

const OFF_BY_DEFAULT: Origin = { kind: "parameter", isOffByDefault: true };

function isOffByDefault({ fallback }: Parameter): boolean {
  return fallback?.kind === "literal" && fallback.value === false;
}

function restPositional(m: Machine, args: Arguments, from: number, site: Site): Value {
  const values = args.positional.slice(from);
  if (args.spreadAt === undefined) return collection(m, "list", items(values, true));
  const [only] = values;
  if (only && values.length === 1 && args.spreadAt === from) return only;
  const loose = values.map((value, place) => (from + place >= (args.spreadAt ?? 0) ? anyItem(m, value, site) : value));
  return collection(m, "list", items(loose, false));
}

function restNamed(m: Machine, parameters: readonly Parameter[], args: Arguments): Value {
  const rest = [...args.named].filter(([name]) => !parameters.some((parameter) => parameter.name === name));
  return mapOfKeywords(m, { ...args, named: new Map(rest) });
}

function implicitValue(parameter: Parameter, from: Scope, site: Site): Value | undefined {
  for (const scope of from.outwards()) {
    const found = scope.implicits?.findLast(({ type }) => type && type.name === parameter.type?.name)?.slot.value;
    if (found) return force(found, site);
  }
  return undefined;
}
