import type { Claim, Proof, Trap } from "../support/cases";
import { ROWS_SHUFFLED } from "../support/measures";

export const proofs: Proof[] = [
  {
    claim: "Remove a repartition before an aggregation",
    fix: /^Remove/,
    cost: ROWS_SHUFFLED,
    python: `spark.table("trips").repartition(4).groupBy("city").count().write.parquet("out/cities")`,
    scala: `spark.table("trips").repartition(4).groupBy("city").count().write.parquet("out/cities")`,
  },
];

const UNSORT = [`.orderBy("km")`, ""] as const;

export const claims: Claim[] = [
  {
    claim: "Do not sort before a repartition",
    good: UNSORT,
    shows: ROWS_SHUFFLED,
    python: `spark.table("trips").orderBy("km").repartition(2).write.parquet("out/trips")`,
    scala: `spark.table("trips").orderBy("km").repartition(2).write.parquet("out/trips")`,
  },
  {
    claim: "Do not sort before a window",
    good: UNSORT,
    shows: ROWS_SHUFFLED,
    python: `
      from pyspark.sql import Window
      place = F.row_number().over(Window.partitionBy("day").orderBy("id"))
      spark.table("trips").orderBy("km").withColumn("place", place).write.parquet("out/trips")`,
  },
  {
    claim: "Do not repartition before a computed column and another repartition",
    good: [".repartition(4)", ""],
    shows: ROWS_SHUFFLED,
    scala: `spark.table("trips").repartition(4).withColumn("m", $"km" * 1000).repartition(2).write.parquet("out/trips")`,
  },
  {
    claim: "Do not repartition before a sort",
    good: [".repartition(4)", ""],
    shows: ROWS_SHUFFLED,
    ordered: true,
    python: `spark.table("trips").repartition(4).orderBy("km").write.parquet("out/trips")`,
  },
  {
    claim: "Do not repartition by one column before grouping by another",
    good: [`.repartition("day")`, ""],
    shows: ROWS_SHUFFLED,
    python: `spark.table("trips").repartition("day").groupBy("city").count().write.parquet("out/cities")`,
  },
];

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
