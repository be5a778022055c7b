import type { Proof } from "../support/cases";
import { ROWS_EVALUATED } from "../support/measures";

export const proofs: Proof[] = [
  {
    claim: "Spill to disk when memory is full",
    fix: /MEMORY_AND_DISK|disk/,
    cost: ROWS_EVALUATED,
    prepare: "fill_memory()",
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
