import type { Proof, Trap } from "../support/cases";
import { FILES } from "../support/measures";

export const proofs: Proof[] = [
  {
    claim: "Repartition by the same column",
    fix: /^Repartition/,
    cost: FILES,
    python: `spark.table("trips").write.partitionBy("city").parquet("out/trips")`,
    scala: `spark.table("trips").write.partitionBy("city").parquet("out/trips")`,
  },
  {
    claim: "Rebalance by a list of columns",
    only: "4",
    fix: /^Rebalance/,
    cost: FILES,
    python: `
      keys = ["day"]
      spark.table("trips").write.parquet("out/trips", partitionBy=keys)`,
    scala: `
      val keys = Seq("day")
      spark.table("trips").write.partitionBy(keys: _*).parquet("out/trips")`,
  },
  {
    claim: "Repartition after a sort on another column",
    fix: /^Repartition/,
    cost: FILES,
    python: `spark.table("trips").orderBy("km").write.partitionBy("day").parquet("out/trips")`,
    scala: `spark.table("trips").orderBy("km").write.partitionBy("day").parquet("out/trips")`,
  },
];

const GROUPED = /^(Repartition|Rebalance)/;

export const traps: Trap[] = [
  {
    claim: "a repartition after a sort unsorts the files",
    ours: GROUPED,
    naive: [".write", `.repartition(F.col("day")).write`],
    observe: "is_each_file_sorted_by('km')",
    python: `spark.table("trips").sortWithinPartitions("day", "km").write.partitionBy("day").parquet("out/trips")`,
  },
  {
    claim: "a repartition after a sort unsorts the files",
    ours: GROUPED,
    naive: [".write", `.repartition(col("day")).write`],
    observe: "is_each_file_sorted_by('km')",
    scala: `spark.table("trips").sortWithinPartitions("day", "km").write.partitionBy("day").parquet("out/trips")`,
  },
  {
    claim: "a repartition on a constant column leaves one task with every row",
    ours: "quiet",
    naive: [".write", `.repartition("load").write`],
    harms: { name: "tasks that write", better: "more", of: ({ files }) => files },
    python: `spark.table("trips").withColumn("load", F.lit(7)).write.partitionBy("load").parquet("out/trips")`,
  },
  {
    claim: "repartition throws on a Python list",
    ours: GROUPED,
    naive: [".write", ".repartition(keys).write"],
    python: `
      keys = ["day"]
      spark.table("trips").write.partitionBy(keys).parquet("out/trips")`,
  },
  {
    claim: "repartition throws on a list that turns out empty",
    ours: "withheld",
    naive: [".write", ".repartition(*keys).write"],
    python: `
      keys = spark.conf.get("keys", "").split()
      spark.table("trips").write.partitionBy(*keys).parquet("out/trips")`,
  },
  {
    claim: "repartition reads a dot in a name as a field",
    ours: "withheld",
    naive: [".write", `.repartition("start.day").write`],
    python: `spark.table("trips").withColumnRenamed("day", "start.day").write.partitionBy("start.day").parquet("out/trips")`,
  },
  {
    claim: "the rebalance hint throws",
    only: "3.5",
    ours: /^Repartition/,
    naive: [".write", `.hint("rebalance", "day").write`],
    python: `spark.table("trips").write.partitionBy("day").parquet("out/trips")`,
    scala: `spark.table("trips").write.partitionBy("day").parquet("out/trips")`,
  },
];
