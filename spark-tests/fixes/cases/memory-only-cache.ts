import type { Claim, Proof } from "../support/cases";
import { ROWS_EVALUATED } from "../support/measures";

export const proofs: Proof[] = [
  {
    claim: "Spill to disk when memory is full, without adaptive execution",
    fix: /^Use MEMORY_AND_DISK/,
    cost: ROWS_EVALUATED,
    prepare: `fill_memory(); spark.conf.set("spark.sql.adaptive.enabled", "false")`,
    python: `
      from pyspark import StorageLevel
      trips = spark.table("trips").persist(StorageLevel.MEMORY_ONLY)
      trips.write.parquet("out/trips")
      trips.write.parquet("out/copy")`,
    scala: `
      import org.apache.spark.storage.StorageLevel
      val trips = spark.table("trips").persist(StorageLevel.MEMORY_ONLY)
      trips.write.parquet("out/trips")
      trips.write.parquet("out/copy")`,
  },
];

// A fault in Spark 3.5: adaptive execution takes a cache that could store nothing for an empty one.
export const claims: Claim[] = [
  {
    claim: "Spill to disk when memory is full, with adaptive execution",
    only: "3.5",
    good: ["MEMORY_ONLY", "MEMORY_AND_DISK"],
    prepare: "fill_memory()",
    observe: `rows_in("out/trips")`,
    shows: { name: "rows written", bad: 0, good: 4000 },
    python: `
      from pyspark import StorageLevel
      spark.table("trips").persist(StorageLevel.MEMORY_ONLY).write.parquet("out/trips")`,
  },
];
