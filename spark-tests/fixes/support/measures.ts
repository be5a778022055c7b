import type { Cost } from "../../support/session";

export interface Costs extends Cost {
  readonly files: number;
  /** The most that one job sent to the driver. */
  readonly resultBytes: number;
  /** The value of the measure's `probe`. */
  readonly probed: number;
}

export interface Measure {
  readonly name: string;
  readonly better: "fewer" | "more";
  /** A Python expression, evaluated after the program. */
  readonly probe?: string;
  of(costs: Costs): number;
}

export function isBetter({ better }: Measure, figure: number, than: number): boolean {
  return better === "fewer" ? figure < than : figure > than;
}

export const ROWS_EVALUATED: Measure = {
  name: "rows evaluated",
  better: "fewer",
  of: ({ evaluated }) => Object.values(evaluated).reduce((sum, rows) => sum + rows, 0),
};

export const JOBS: Measure = { name: "jobs", better: "fewer", of: ({ jobs }) => jobs };

export const FILES: Measure = { name: "files written", better: "fewer", of: ({ files }) => files };

export const DRIVER_MEGABYTES: Measure = {
  name: "MB sent to the driver",
  better: "fewer",
  of: ({ resultBytes }) => Math.round(resultBytes / 1e5) / 10,
};

/** The tasks of the stage that does the work, by its place among the stages that ran. */
export function tasksOfStage(place: number): Measure {
  return { name: "tasks in the stage", better: "more", of: ({ stages }) => stages.at(place) ?? 0 };
}

export const ROWS_SHUFFLED: Measure = { name: "rows shuffled", better: "fewer", of: ({ shuffled }) => shuffled };

export function probed(name: string, probe: string): Measure {
  return { name, better: "fewer", probe, of: (costs) => costs.probed };
}

export const CACHES_LEFT = probed("caches left", "spark._jsc.getPersistentRDDs().size()");

/** The program registers the frame as the view `result`. */
export const PLAN_NODES = probed("nodes in the analysed plan", `plan_nodes("result")`);
