import type { Proof, Trap } from "../support/cases";
import { ROWS_SHUFFLED } from "../support/measures";

export const proofs: Proof[] = [
  {
    claim: "Remove a repartition before an aggregation",
    fix: /^Remove/,
    cost: ROWS_SHUFFLED,
    python: `spark.table("trips").repartition(4).groupBy("city").count().write.parquet("out/cities")`,
    scala: `spark.table("trips").repartition(4).groupBy("city").count().write.parquet("out/cities")`,
  },
  {
    claim: "Remove a sort before a repartition",
    fix: /^Remove/,
    cost: ROWS_SHUFFLED,
    python: `spark.table("trips").orderBy("km").repartition(2).write.parquet("out/trips")`,
    scala: `spark.table("trips").orderBy("km").repartition(2).write.parquet("out/trips")`,
  },
];

const UNSORT = [`.orderBy("km")`, ""] as const;

export const traps: Trap[] = [
  {
    claim: "first follows the sort",
    ours: "quiet",
    naive: UNSORT,
    python: `spark.table("trips").orderBy("km").groupBy("day").agg(F.first("id").alias("id")).write.parquet("out/days")`,
  },
  {
    claim: "dropDuplicates follows the sort",
    ours: "quiet",
    naive: UNSORT,
    scala: `spark.table("trips").orderBy("km").dropDuplicates("day").write.parquet("out/days")`,
  },
  {
    claim: "generated ids follow the sort",
    ours: "quiet",
    naive: UNSORT,
    python: `
      ranked = spark.table("trips").orderBy("km").withColumn("place", F.monotonically_increasing_id())
      ranked.repartition(2).write.parquet("out/trips")`,
  },
];
