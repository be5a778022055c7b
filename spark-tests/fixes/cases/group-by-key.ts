import type { Proof, Trap } from "../support/cases";
import { probed, ROWS_SHUFFLED } from "../support/measures";

export const proofs: Proof[] = [
  {
    claim: "`reduceByKey` for a sum",
    fix: /reduceByKey/,
    cost: ROWS_SHUFFLED,
    scala: `
      val totals = spark.table("trips").rdd.map(row => (row.getLong(2), row.getLong(0))).groupByKey().mapValues(_.sum)
      println(totals.collect().sorted.toList)`,
  },
  {
    claim: "`reduceByKey` for a sum",
    fix: /reduceByKey/,
    // Python shuffles rows in batches, which Spark counts as one record each.
    cost: probed("kB shuffled", "round(sum(stage.shuffleWriteBytes() for stage in stages()) / 1000, 1)"),
    python: `
      totals = spark.table("trips").rdd.map(lambda row: (row.day, row.id)).groupByKey().mapValues(sum)
      print(sorted(totals.collect()))`,
  },
];

export const traps: Trap[] = [
  {
    claim: "a count of the values is not their sum",
    ours: "withheld",
    naive: ["groupByKey().mapValues(_.size)", "reduceByKey(_ + _)"],
    scala: `
      val sizes = spark.table("trips").rdd.map(row => (row.getLong(2), row.getLong(0))).groupByKey().mapValues(_.size)
      println(sizes.collect().sorted.toList)`,
  },
];
