import type { Primitive } from "../ir/nodes";
import { conjuncts, type Datum, type Expression, expressionsIn, hasFlag, referencesIn } from "../plan/data";
import type { Action, Frame, Plan } from "../plan/plan";
import { schemaOf } from "../plan/schemas";
import { words } from "../source/words";
import { ancestorsOf, upstream, walkAllowance } from "./ancestors";
import { isEverCached } from "./caches";
import { isKnownName } from "./columns";

// Spark pushes a filter below the steps that leave its columns alone. Two jobs that keep different rows share out the
// work of those steps, and repeat none of it.

const hasFilter = upstream(({ operation, columns }) => operation === "filter" && columns !== undefined);
const mayWalk = walkAllowance();

/** The steps of `shared` that no row passes in both jobs. A read and a join are never among them. */
export function dividedSteps(plan: Plan, shared: Frame, first: Action, second: Action): Set<Frame> | undefined {
  if ([first, second].some(({ frame }) => frame === shared || !hasFilter(frame)) || !mayWalk(plan)) return undefined;
  const testsAbove = ({ frame }: Action): Tests => testsPushedFrom(frame, shared.index).get(shared) ?? [];
  if (!areDisjoint(testsAbove(first), testsAbove(second))) return undefined;
  const others = testsPushedFrom(second.frame, 0);
  const divided = new Set<Frame>();
  for (const [step, tests] of testsPushedFrom(first.frame, 0)) {
    const isDivided = (parent: Frame): boolean =>
      areDisjoint(testsBelow(step, parent, tests), testsBelow(step, parent, others.get(step) ?? []));
    if (step.parents.length > 0 && step.operation !== "join" && step.parents.every(isDivided)) divided.add(step);
  }
  return divided;
}

/** Conditions that must all hold. */
type Tests = readonly Expression[];

/** What a job keeps of each frame's rows, by every way to it, down to the frame with the index `floor`. */
function testsPushedFrom(top: Frame, floor: number): Map<Frame, Tests> {
  const found = new Map<Frame, Tests>([[top, []]]);
  const steps = ancestorsOf(top, ({ index }) => index > floor).filter(({ index }) => index > floor);
  for (const step of steps.sort((a, b) => b.index - a.index))
    for (const parent of step.parents) {
      const tests = hasSubtotals(step) ? [] : testsBelow(step, parent, found.get(step) ?? []);
      found.set(parent, found.get(parent)?.filter(({ key }) => tests.some((test) => test.key === key)) ?? tests);
    }
  return found;
}

/** A filter gets below the shuffle of a `rollup`, but not below the copy of each row that is made for each level. */
function hasSubtotals({ keys = [] }: Frame): boolean {
  return keys.some(({ form }) => form === "grouping_id");
}

/** A chain of filters may be as long as the plan. Those nearest to the action tell its slice. */
const MAX_TESTS = 16;

function testsBelow(step: Frame, parent: Frame, above: Tests): Tests {
  const { api, operation, columns = [], plan } = step;
  if (above.length === 0 && operation !== "filter") return above;
  // A cache is filled with every row, and Spark moves nothing past random values.
  if (api !== "dataframe" || isEverCached(plan, step) || hasFlag(columns, "random")) return [];
  if (operation === "filter")
    return step.columns ? [...above, ...columns.flatMap(conjuncts).filter(isPushable)].slice(0, MAX_TESTS) : [];
  return above.filter((test) => referencesIn(test).every((column) => passes(step, parent, column)));
}

function isPushable(test: Expression): boolean {
  return !hasFlag([test], "opaque") && !hasFlag([test], "udf") && !hasFlag([test], "holes");
}

const MOVES_ROWS = words("view merge sort sortWithin repartition coalesce");

/** The column comes from that parent as it is, and the step treats the rows of each of its values apart. */
function passes(step: Frame, parent: Frame, column: Expression): boolean {
  const { operation, columns = [], keys, projection } = step;
  const { key } = column;
  if (!isKnownName(key)) return false;
  const isAmong = (list: Tests): boolean => list.some((each) => each.key === key && each.name === key);
  const isKept = !columns.some((each) => (each.name === key ? each.key !== key : mayTakeAnyName(step, each)));
  switch (operation) {
    case "select":
    case "assign":
    case "rename":
      return projection !== undefined && isKept;
    case "drop":
      return true;
    case "window": {
      const partitions = expressionsIn(columns).flatMap(({ window }) => (window ? [window.partition] : []));
      return isKept && [step.keys, ...partitions].every(isAmong);
    }
    case "aggregate":
      return isKept && isAmong(keys ?? []);
    case "distinct":
      return !keys || isAmong(keys);
    case "union":
      return step.method === "unionByName" || isInSamePlace(step, parent, key);
    case "join":
      return comesFromSide(step, parent, column);
    default:
      return MOVES_ROWS.has(operation);
  }
}

function mayTakeAnyName({ projection }: Frame, { name }: Expression): boolean {
  return projection === "adds" && !isKnownName(name);
}

function isInSamePlace(union: Frame, side: Frame, key: string): boolean {
  const placeIn = ({ heading }: Frame): number => {
    const { fields, isExact } = schemaOf(heading);
    return isExact ? fields.findIndex(({ name }) => name?.toLowerCase() === key) : -1;
  };
  return side === union.parents[0] || (placeIn(side) >= 0 && placeIn(side) === placeIn(union));
}

/** The side has the column for certain, and the join does not fill it with nulls. */
function comesFromSide({ joinType = "unknown", parents }: Frame, side: Frame, column: Expression): boolean {
  const keeps = side === parents[0] ? /^(inner|cross|left|semi|anti)$/ : /^(inner|cross|right)$/;
  // A qualified name may be the other side's.
  if (!keeps.test(joinType) || column.owner || column.qualifier) return false;
  return schemaOf(side.heading).fields.some(({ name }) => name?.toLowerCase() === column.key);
}

function areDisjoint(some: Tests, others: Tests): boolean {
  return some.some((one) => others.some((other) => excludes(one, other) || excludes(other, one)));
}

const OPPOSITES: ReadonlyMap<string, string> = new Map([
  ["==", "!="],
  ["<", ">="],
  [">", "<="],
  ["isnull", "isnotnull"],
  ["inlist", "not inlist"],
]);

function excludes(one: Expression, other: Expression): boolean {
  const [form = "", otherForm] = [one.form?.toLowerCase(), other.form?.toLowerCase()];
  if ((form === "not" || form === "!") && one.args[0]?.key === other.key) return true;
  if (otherForm !== undefined && OPPOSITES.get(form) === otherForm)
    return one.args.length === other.args.length && one.args.every(({ key }, place) => key === other.args[place]?.key);
  const [values, otherValues] = [valuesOf(one), valuesOf(other)];
  if (!values || !otherValues || one.args[0]?.key !== other.args[0]?.key) return false;
  // Spark casts a string to compare it with a number.
  return values.every((value) => otherValues.every((each) => typeof each === typeof value && each !== value));
}

/** The constants of which its first operand must be one. */
function valuesOf({ form = "", args: [, ...operands] }: Expression): Primitive[] | undefined {
  const values = operands.flatMap(({ kind, value }): readonly (Datum | undefined)[] => {
    if (kind !== "literal") return [undefined];
    return value.kind === "collection" && value.complete ? value.values : [value];
  });
  const constants = values.flatMap((value) => (value?.kind === "constant" ? [value.value] : []));
  return /^(==|isin|inlist)$/.test(form) && constants.length === values.length ? constants : undefined;
}
