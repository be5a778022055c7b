import type { Claim } from "../support/cases";

export const claims: Claim[] = [
  {
    claim: "Partition 30 rows by their date, not their timestamp",
    good: ["to_timestamp", "to_date"],
    observe: `len(written())`,
    shows: { name: "folders written", bad: 30, good: 1 },
    python: `
      trips = spark.table("trips").filter("id < 30").selectExpr("id", "from_unixtime(id) as text")
      trips.withColumn("at", F.to_timestamp("text")).write.partitionBy("at").parquet("out/trips")`,
    scala: `
      val trips = spark.table("trips").filter("id < 30").selectExpr("id", "from_unixtime(id) as text")
      trips.withColumn("at", to_timestamp($"text")).write.partitionBy("at").parquet("out/trips")`,
  },
];
