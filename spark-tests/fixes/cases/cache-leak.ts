import type { Claim, Proof } from "../support/cases";
import { CACHES_LEFT } from "../support/measures";

export const proofs: Proof[] = [
  {
    claim: "Release at the end of each turn of a loop",
    fix: /^Release/,
    cost: CACHES_LEFT,
    python: `
      for part in sorted(Path("in/trips").iterdir()):
          trips = spark.read.parquet(str(part)).filter("km > 5").cache()
          print(trips.count())
          trips.write.mode("append").parquet("out/trips")`,
    scala: `
      for (part <- new java.io.File("in/trips").list.sorted) {
        val trips = spark.read.parquet(s"in/trips/$part").filter("km > 5").cache()
        println(trips.count())
        trips.write.mode("append").parquet("out/trips")
      }`,
  },
];

export const claims: Claim[] = [
  {
    claim: "Release each micro-batch",
    good: ["// end", "batch.unpersist()"],
    shows: CACHES_LEFT,
    scala: `
      def save(batch: DataFrame, number: Long): Unit = {
        batch.cache()
        batch.write.mode("append").parquet("out/trips")
        batch.write.mode("append").parquet("out/copy")
        // end
      }
      spark.readStream.schema("id long").option("maxFilesPerTrigger", 2).parquet("in/trips")
        .writeStream.foreachBatch(save _)
        .trigger(org.apache.spark.sql.streaming.Trigger.AvailableNow())
        .start().awaitTermination()`,
  },
];
