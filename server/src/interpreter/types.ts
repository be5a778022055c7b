import type { Site } from "../flow/execution";
import { shapeOfType } from "../flow/known";
import type { TypeName } from "../ir/nodes";
import { words } from "../source/words";
import type { Machine } from "./machine";
import { readMember } from "./members";
import { readName } from "./names";
import { declaredInstance, side } from "./objects";
import { plainIf, settled, unknown, type Unknown, type Value } from "./values";

const PLAIN = words("Unit Boolean Any AnyRef bool None object");

function lastName(type: TypeName): string {
  return type.name.includes(".") ? type.name.slice(type.name.lastIndexOf(".") + 1) : type.name;
}

/** Adds what a declared type says to what is known of a value. The type is looked up in the current scope. */
export function ofType(m: Machine, value: Value, type: TypeName | undefined, site: Site): Value {
  if (!type?.name || PLAIN.has(type.name)) return value;
  const name = lastName(type);
  const isModelled = m.model.hasType(name);
  if (isModelled && value.kind === "modelled" && !value.isConfirmed) {
    const resolved = resolveType(m, type, site);
    if (resolved.kind === "external") m.model.typed(resolved.path, value, site);
  }
  // Python does not hold a function to its hint, and what an action gives is plain data.
  if (value.kind !== "unknown" || (isModelled && value.origin?.kind === "answer")) return value;
  const notes = m.journal.about(value);
  if (!value.shape) notes.learn(value, "shape", shapeOfType(name));
  if (name === "Iterator" && value.shape === "many") notes.learn(value, "shape", "once");
  if (!value.type || isModelled) notes.learn(value, "type", { name: type, scope: m.at.scope });
  return isModelled ? refine(m, value, site) : value;
}

export function resolveType(m: Machine, type: TypeName, site: Site): Value {
  const [first = "", ...rest] = type.name.split(".");
  return rest.reduce((owner, name) => readMember(m, owner, name, site), readName(m, first, site, true));
}

/** What an unknown value turns out to be by its declared type: one of the model's objects, or one of the project's. */
export function refine(m: Machine, value: Value, site: Site): Value {
  if (value.kind !== "unknown") return value;
  if (!value.type || value.shape) return settled(value);
  const { name, scope } = value.type;
  const notes = m.journal.about(value);
  notes.learn(value, "type", undefined);
  const type = m.inScope(scope, () => resolveType(m, name, site));
  if (type.kind === "external") {
    const known = m.inScope(scope, () => m.model.typed(type.path, value, site, name.args));
    if (known) notes.learn(value, "is", known);
    // Another library's type of the same name is certainly not the model's.
    else if (!m.model.owns(type.path) && m.model.hasType(lastName(name)))
      notes.learn(value, "is", { ...type, path: `${type.path}()`, taint: value.taint });
    else if (!m.model.owns(type.path)) notes.learn(value, "isForeign", true);
  } else if (type.kind === "class" && settled(value) === value) {
    const declared = side(type, "class");
    notes.learn(value, "is", declared && declaredInstance(m, declared, site, value.taint));
  }
  return settled(value);
}

/** One item of an unknown collection, with the type that the collection declares for it. */
export function typedItem(m: Machine, container: Unknown, site: Site, place?: number): Value {
  const item = unknown(container.taint, undefined, plainIf(container));
  if (!container.type || !container.shape) return item;
  const { name, scope } = container.type;
  const isTuple = /tuple/i.test(name.name) && place !== undefined;
  const isMap = /(Map|[Dd]ict|Mapping)$/.test(name.name);
  // Walking over a map gives keys or pairs; only a look-up gives its values.
  const type = isTuple ? name.args[place] : isMap && place === undefined ? undefined : name.args.at(-1);
  return m.inScope(scope, () => ofType(m, item, type, site));
}
