import type { Site } from "../flow/execution";
import { type Mention, pythonMentionsOf, scalaMentionsOf } from "../ir/mentions";
import type { Assign, Definition, Node, Parameter } from "../ir/nodes";
import { MAX_REACHED_FUNCTIONS } from "../limits";
import { evaluateImport, exportedBy } from "./imports";
import type { Machine } from "./machine";
import type { Field, Layout, Reached } from "./model";
import { force, lookUp } from "./names";
import { ancestry, baseOf, memberOf } from "./objects";
import type { Scope } from "./state";
import { resolveType } from "./types";
import { type Closure, external, type Instance, settled, type Value } from "./values";

// What a function would find outside itself if it ran now, without running it.

/** Looking loads modules and computes lazy values, and none of that may count for the run. */
function looking<T>(m: Machine, work: () => T): T {
  const { run } = m;
  const { standing, losses } = run;
  [run.standing, run.losses] = [new Set(), new Set()];
  const result = m.loading(m.at.scope, work);
  [run.standing, run.losses] = [standing, losses];
  return result;
}

export function reachOf(m: Machine, start: Closure): Reached[] {
  return looking(m, () => {
    const all: Reached[] = [];
    const seen = new Set([start.node]);
    const pending: [Closure, Reached | undefined][] = [[start, undefined]];
    for (const [closure, from] of pending) {
      for (const reached of reachedBy(m, closure, from)) {
        all.push(reached);
        const { value } = reached;
        if (value?.kind !== "closure" || seen.has(value.node) || seen.size >= MAX_REACHED_FUNCTIONS) continue;
        // Only the arguments' types could choose among overloads.
        if (value.shadows && value.shadows.scope.class === value.scope.class) continue;
        seen.add(value.node);
        pending.push([value, reached]);
      }
    }
    return all;
  });
}

function reachedBy(m: Machine, closure: Closure, from: Reached | undefined): Reached[] {
  const { module, owner } = closure.scope;
  const isPython = module.document.language === "python";
  const { all, imports, keepsState } = (isPython ? pythonMentionsOf : scalaMentionsOf)(closure.node);
  const own = closure.scope.child(0);
  const receiver = isPython ? closure.node.parameters[0]?.[0]?.name : undefined;
  return m.inScope(own, () => {
    for (const node of imports) evaluateImport(m, node);
    return all.flatMap((mention): Reached[] => {
      const { root, members } = mention;
      const site: Site = { module, node: root, span: root, caller: undefined, owner };
      if (root.name === receiver && !closure.self) return [];
      const found =
        root.name === receiver ? { home: "receiver" as const, value: closure.self } : find(m, own, mention, site);
      let [value, followed] = [settled(found.value), 0];
      let holder = "instance" in found ? found.instance : undefined;
      for (const { name } of members) {
        const member = value && memberNamed(m, value, name, site);
        if (!member) break;
        holder = value?.kind === "instance" ? value : undefined;
        value = settled(member);
        followed++;
      }
      const span = { start: root.start, end: (members[followed - 1] ?? root).end };
      return [
        {
          mention,
          site: { ...site, span },
          within: closure,
          keepsState,
          from,
          home: found.home,
          scopeOwner: "owner" in found ? found.owner : undefined,
          root: "instance" in found && found.instance ? found.instance : settled(found.value),
          value,
          followed,
          holder,
          type: typeOf(m, value, site),
        },
      ];
    });
  });
}

interface Found extends Pick<Reached, "home"> {
  readonly value: Value | undefined;
  readonly instance?: Instance;
  readonly owner?: number;
}

function find(m: Machine, own: Scope, { root: { name } }: Mention, site: Site): Found {
  const isScala = m.language === "scala";
  for (let scope: Scope | undefined = own; scope; scope = scope.parent) {
    const instance = isScala ? scope.instance : undefined;
    const home = scope.class?.flavor === "object" ? "global" : "receiver";
    if (instance && name === "this") return { home, value: instance };
    const held = scope.own(name);
    if (!held) continue;
    // In a Scala method it may be an argument that is passed by name, which must not run.
    if (isScala && held.kind === "deferred" && scope.parent && !instance && scope !== own)
      return { home: "imported", value: undefined };
    const value = force(held, site);
    if (instance) return declarationOf(m, instance, name) ? { home, value, instance } : { home: "imported", value };
    if (scope === own || (isScala && held.kind === "deferred")) return { home: "imported", value };
    return { home: scope.parent ? "local" : "global", value, owner: scope.owner };
  }
  return { home: "imported", value: lookUp(m, name, site, own) ?? (isScala ? jvmRoot(name) : undefined) };
}

function jvmRoot(name: string): Value | undefined {
  return /^(java|javax|org|com|redis)$/.test(name) ? external(name) : undefined;
}

function memberNamed(m: Machine, owner: Value, name: string, site: Site): Value | undefined {
  if (owner.kind === "external") return external(`${owner.path}.${name}`);
  if (owner.kind === "namespace") {
    const isScala = owner.from.document.language === "scala";
    return exportedBy(m, owner, name, site) ?? (isScala ? external([...owner.path, name].join(".")) : undefined);
  }
  return memberOf(m, owner, name, site);
}

function typeOf(m: Machine, value: Value | undefined, site: Site): string | undefined {
  if (value?.kind !== "unknown" || !value.type || value.shape) return undefined;
  const { name, scope } = value.type;
  const type = m.inScope(scope, () => resolveType(m, name, site));
  return type.kind === "external" ? type.path : undefined;
}

interface Declaration {
  readonly declared: Assign | Definition | Parameter;
  readonly site: Site;
}

function declarationOf(m: Machine, instance: Instance, name: string): Declaration | undefined {
  const declares = (node: Node): node is Assign | Definition =>
    node.kind === "function"
      ? node.name === name
      : node.kind === "assign" && node.target.kind === "name" && node.target.name === name;
  for (const { node, scope } of ancestry(m, instance.class)) {
    const member = node.body.find(declares);
    const declared = member ?? node.parameters.flat().find((parameter) => parameter.name === name);
    const at = member?.kind === "assign" ? member.target : (member ?? node);
    const span = at.kind === "name" ? at : { start: at.start, end: at.start };
    if (declared) return { declared, site: { module: scope.module, node: at, span, caller: undefined, owner: 0 } };
  }
  return undefined;
}

export function layoutOf(m: Machine, instance: Instance): Layout {
  return looking(m, () => {
    const classes = ancestry(m, instance.class);
    const foreignBases = classes.flatMap((type) =>
      type.node.bases.filter((base) => baseOf(m, type, base) === undefined).map(lastNameOf),
    );
    const fields = [...instance.fields.slots].flatMap(([name, { value }]): Field[] => {
      if (!value || (value.kind === "closure" && value.node.name !== undefined)) return [];
      const { declared, site } = declarationOf(m, instance, name) ?? {};
      const type = site && typeOf(m, settled(value), site);
      return [{ name, value, type, site, declared: declared && !("decorators" in declared) ? declared : undefined }];
    });
    return { classes: classes.map(({ node }) => node), foreignBases, fields };
  });
}

function lastNameOf(base: Node): string {
  if (base.kind === "call") return lastNameOf(base.callee);
  if (base.kind === "index") return lastNameOf(base.object);
  return base.kind === "name" || base.kind === "member" ? base.name : "";
}
