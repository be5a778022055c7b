import type { Claim } from "../support/cases";

const shows = { name: "outcome", bad: /AnalysisException/, good: "set" };

function inBoth(statement: string): Pick<Claim, "python" | "scala"> {
  return { python: `${statement}\nprint("set")`, scala: `${statement}\nprintln("set")` };
}

export const claims: Claim[] = [
  {
    claim: "`conf.set` of an executor's size throws",
    good: ["executor.memory", "sql.files.maxPartitionBytes"],
    shows,
    ...inBoth(`spark.conf.set("spark.executor.memory", "1g")`),
  },
  {
    claim: "`SET` of a static SQL setting throws",
    good: ["warehouse.dir", "session.timeZone"],
    shows,
    ...inBoth(`spark.sql("SET spark.sql.warehouse.dir=UTC")`),
  },
  {
    claim: "The legacy switch lets a core setting through",
    good: [`"true"`, `"false"`],
    shows,
    python: `
      spark.conf.set("spark.sql.legacy.setCommandRejectsSparkCoreConfs", "true")
      spark.conf.set("spark.executor.memory", "1g")
      spark.conf.unset("spark.executor.memory")
      print("set")`,
  },
];
