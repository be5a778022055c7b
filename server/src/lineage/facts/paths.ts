import type { Arm, Site, Test } from "../model";

interface Point {
  readonly order: number;
  readonly arm: Arm | undefined;
}

function contradict(a: Test, b: Test): boolean {
  if (a.subject !== b.subject) return false;
  if (a.value === b.value) return a.holds !== b.holds;
  return a.holds && b.holds && a.value !== "true" && b.value !== "true";
}

export function armsOf(innermost: Arm | undefined): Arm[] {
  const arms: Arm[] = [];
  for (let arm = innermost; arm; arm = arm.parent) arms.push(arm);
  return arms;
}

/** Whether one execution can take all of these arms. */
export function canCoincide(first: readonly Arm[], second: readonly Arm[]): boolean {
  if (first.length === 0 || second.length === 0) return true;
  const byBranch = new Map(second.map((arm) => [arm.branch, arm]));
  const own = first.filter((arm) => byBranch.get(arm.branch) !== arm);
  if (own.some((arm) => byBranch.has(arm.branch))) return false;
  const tests = own.length > 0 ? second.flatMap((arm) => arm.tests) : [];
  return !own.some((arm) => arm.tests.some((test) => tests.some((other) => contradict(test, other))));
}

/** Whether one execution can pass `earlier` and then `later`. */
export function onOnePath(earlier: Point, later: Point): boolean {
  const arms = armsOf(earlier.arm);
  const isSkipped = arms.some(({ exit }) => exit && later.order > exit.at && later.order < exit.to.end);
  return !isSkipped && canCoincide(arms, armsOf(later.arm));
}

/** Whether every execution that passes `later` has passed `earlier`. */
export function dominates(earlier: Point, later: Point): boolean {
  return earlier.order < later.order && (!earlier.arm || armsOf(later.arm).includes(earlier.arm));
}

/** The calls that lead to a site, outermost first, and then the site. */
export function stackOf(site: Site): Site[] {
  const stack: Site[] = [];
  for (let step: Site | undefined = site; step; step = step.caller) stack.push(step);
  return stack.reverse();
}

/** The site itself if it is in the text of that activation, or else the call there that leads to it. */
export function seenFrom(owner: number, site: Site): Site | undefined {
  return stackOf(site).findLast((step) => step.owner === owner);
}

/** The innermost activation from which both are reached. */
export function meetingOwner(first: Site, second: Site): number {
  const owners = new Set(stackOf(first).map((step) => step.owner));
  const stack = stackOf(second);
  // A lambda's text belongs to the function around it, so owners are not in order on the stack.
  const shared = stack.map((step) => step.owner).filter((owner) => owners.has(owner));
  return shared.length > 0 ? Math.max(...shared) : (stack[0] ?? second).owner;
}
