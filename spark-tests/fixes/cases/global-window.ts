import type { Claim } from "../support/cases";

export const claims: Claim[] = [
  {
    claim: "Partition a window",
    good: ["Window.orderBy", `Window.partitionBy("day").orderBy`],
    observe: "max(stages(), key=lambda stage: stage.stageId()).numTasks()",
    shows: { name: "tasks in the stage", bad: 1, good: 4 },
    python: `
      from pyspark.sql import Window
      spark.table("trips").withColumn("total", F.sum("km").over(Window.orderBy("id"))).write.parquet("out/trips")`,
    scala: `
      import org.apache.spark.sql.expressions.Window
      spark.table("trips").withColumn("total", sum("km").over(Window.orderBy("id"))).write.parquet("out/trips")`,
  },
];
