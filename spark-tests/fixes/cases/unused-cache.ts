import type { Proof, Trap } from "../support/cases";
import { ROWS_EVALUATED } from "../support/measures";

export const proofs: Proof[] = [
  {
    claim: "Remove a cache that computes a column which its one reader drops",
    fix: /^Remove/,
    cost: ROWS_EVALUATED,
    python: `
      trips = spark.table("trips").withColumn("checked", F.expr("counted('checked', km)")).cache()
      trips.select("id").write.parquet("out/ids")
      trips.unpersist()`,
    scala: `
      val trips = spark.table("trips").withColumn("checked", expr("counted('checked', km)")).cache()
      trips.select("id").write.parquet("out/ids")
      trips.unpersist()
      println("done")`,
  },
];

const UNCACHE = [".cache()", ""] as const;

export const traps: Trap[] = [
  {
    claim: "input_file_name is empty over a cache",
    ours: "withheld",
    naive: UNCACHE,
    python: `
      trips = spark.table("trips").filter("day = 0").cache()
      trips.withColumn("file", F.input_file_name()).write.parquet("out/trips")`,
  },
  {
    claim: "one action reads the cache twice",
    ours: "quiet",
    naive: UNCACHE,
    harms: ROWS_EVALUATED,
    python: `
      trips = spark.table("trips").withColumn("m", F.col("km") * 1000).cache()
      trips.join(trips.groupBy("day").count(), "day").write.parquet("out/trips")`,
  },
  {
    claim: "a sort reads the cache twice, once to sample it",
    ours: "quiet",
    naive: UNCACHE,
    harms: ROWS_EVALUATED,
    python: `
      trips = spark.table("trips").withColumn("m", F.col("km") * 1000).cache()
      trips.orderBy("m").write.parquet("out/trips")`,
  },
  {
    claim: "the cache saves a frame that overwrites its source",
    only: "3",
    ours: "quiet",
    naive: UNCACHE,
    observe: `rows_in("in/trips")`,
    python: `
      trips = spark.read.parquet("in/trips").filter("day = 0").cache()
      trips.write.mode("overwrite").parquet("in/trips")
      print("written")`,
  },
];
