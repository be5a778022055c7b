import { childrenOf } from "../analysis/ancestors";
import { rowsOf } from "../analysis/rows";
import { isReadInOneTask } from "../analysis/sources";
import type { Rule } from "./rule";
import { code, sizeOf } from "./wording";

export const unpartitionedJdbc: Rule = {
  name: "unpartitioned-jdbc",
  kind: "cost",
  summary: "A whole table is read through one JDBC connection.",
  lesson:
    "Unless it is told how to split the table, Spark reads it in one task. Give `partitionColumn`, `lowerBound`, `upperBound` and `numPartitions`.",
  concept: "partitions",
  measured: "The read ran in 1 task; with a partition column, in the 4 that were asked for.",
  *check(plan) {
    for (const frame of plan.frames) {
      const { isQuery, label = "" } = frame.source ?? {};
      if (!isReadInOneTask(frame) || rowsOf(frame) !== "many" || isQuery) continue;
      const children = childrenOf(plan, frame);
      // A limit reaches the database only through a JDBC catalog, and never from `spark.read`.
      const isPushedDown = children.length > 0 && children.every(({ operation }) => operation === "filter");
      if (isPushedDown) continue;
      const { site } = frame;
      yield {
        site,
        frame,
        severity: "info",
        message: `All of ${/\w/.test(label) ? code(label) : "this table or query"}${sizeOf(frame)} is read by one task, through one connection.`,
        trace: [],
        remedies: [],
      };
    }
  },
};
