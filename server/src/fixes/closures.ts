import { eventsOn } from "../analysis/uses";
import type { Site } from "../flow/execution";
import { pythonMentionsOf, scalaMentionsOf } from "../ir/mentions";
import type { Definition, Node } from "../ir/nodes";
import { descendants, pathTo } from "../ir/walk";
import type { Frame, Plan } from "../plan/plan";
import { contains } from "../source/span";

/**
 * A function inside the one at `site` names one of the frames, and we saw it do nothing with them. Whoever it is handed
 * to may call it any number of times.
 */
export function isNamedInUncalledClosure(plan: Plan, frames: ReadonlySet<Frame>, site: Site): boolean {
  const { module, node, owner } = site;
  const bindings = [...frames].flatMap((frame) => frame.bindings.filter((binding) => binding.owner === owner));
  const names = new Set(bindings.map(({ name }) => name));
  if (names.size === 0) return false;
  const mentionsOf = module.document.language === "python" ? pythonMentionsOf : scalaMentionsOf;
  const seen = [...frames].flatMap((frame) => [frame, ...eventsOn(plan, frame)]).map((each) => each.site);
  const wasCalled = (closure: Definition): boolean =>
    seen.some((each) => each.module === module && contains(closure, each.node));
  const isUncalledReader = (each: Node): boolean =>
    each.kind === "function" && mentionsOf(each).all.some(({ root }) => names.has(root.name)) && !wasCalled(each);
  const around = pathTo(module, node).findLast((each) => each.kind === "function" && each.name !== undefined);
  return (around ? [around] : module.cells).some((root) => [...descendants(root)].some(isUncalledReader));
}
