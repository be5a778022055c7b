import { ancestorsOf, descendantsOf } from "../analysis/ancestors";
import { nounOf } from "../analysis/cost";
import { demandOf } from "../analysis/demands";
import { workFor } from "../analysis/execution";
import { repetitionsOf } from "../analysis/repetition";
import { isOnlyLogged } from "../fixes/answers";
import { armsOf } from "../flow/paths";
import type { Action } from "../plan/plan";
import type { Rule } from "./rule";
import { describe, sizeOf, workStep } from "./wording";

export const loggingCount: Rule = {
  name: "logging-count",
  kind: "cost",
  summary: "A full count of costly work that only goes into a log.",
  lesson:
    "`count` is an action: it runs the whole plan, joins and all. For a log line, `observe` gets the number from a job that runs anyway.",
  concept: "lazy-evaluation",
  measured: "A logged count evaluated every row a second time; `observe` added nothing.",
  skipsTests: true,
  *check(plan) {
    const looping = new Set(repetitionsOf(plan).map(({ action }) => action));
    for (const action of plan.actions) {
      const { frame, site } = action;
      // Behind a condition, such as a debug flag, someone has asked for it.
      const isAskedFor = armsOf(action.arm).some(({ tests, index }) => tests.length > 0 && index > site.owner);
      if (
        action.method !== "count" ||
        site.module.document.isNotebook ||
        isAskedFor ||
        looping.has(action) ||
        !isOnlyLogged(site)
      )
        continue;
      const demand = demandOf(plan, action);
      const costly = demand && workFor(plan, demand, action).costly;
      if (!costly || mayBeTheJob(action)) continue;
      yield {
        site,
        frame,
        severity: "info",
        message: `This count runs the ${nounOf(costly)} of ${describe(frame, site)}${sizeOf(frame)} only to log a number.`,
        trace: [workStep(costly)],
        remedies: [],
      };
    }
  },
};

/** Nothing else runs the user's function, which may send or store its rows. */
function mayBeTheJob(count: Action): boolean {
  const { plan } = count.frame;
  const step = ancestorsOf(count.frame).find(({ operation }) => operation === "map");
  const readers = step && descendantsOf(plan, step);
  return readers !== undefined && !plan.actions.some((other) => other !== count && readers.has(other.frame));
}
