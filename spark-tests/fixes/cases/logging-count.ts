import type { Claim } from "../support/cases";
import { ROWS_EVALUATED } from "../support/measures";

export const claims: Claim[] = [
  {
    claim: "Observe the count during the write",
    good: {
      python: [
        /print[^]*/,
        `from pyspark.sql import Observation
seen = Observation()
totals.observe(seen, F.count("*").alias("rows")).write.parquet("out/totals")
print("rows:", seen.get["rows"])`,
      ],
      scala: [
        /println.*\n.*/,
        `val seen = org.apache.spark.sql.Observation()
        totals.observe(seen, count("*").as("rows")).write.parquet("out/totals")
        println("rows: " + seen.get("rows"))`,
      ],
    },
    shows: ROWS_EVALUATED,
    python: `
      totals = spark.table("trips").groupBy("city").count()
      print("rows:", totals.count())
      totals.write.parquet("out/totals")`,
    scala: `
      val totals = spark.table("trips").groupBy("city").count()
      println("rows: " + totals.count())
      totals.write.parquet("out/totals")`,
  },
];
