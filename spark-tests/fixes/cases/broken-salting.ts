import type { Claim } from "../support/cases";

export const claims: Claim[] = [
  {
    claim: "Replicate the other side for each of 8 salts",
    good: {
      python: [`F.col("id") % 8`, "F.explode(F.sequence(F.lit(0), F.lit(7)))"],
      scala: [`$"id" % 8`, "explode(sequence(lit(0), lit(7)))"],
    },
    shows: { name: "rows joined", bad: 523, good: 4000 },
    python: `
      trips = spark.table("trips").withColumn("salt", F.floor(F.rand(1) * 8))
      other = spark.read.parquet("in/trips").withColumn("salt", F.col("id") % 8)
      print(trips.join(other, ["id", "salt"]).count())`,
    scala: `
      val trips = spark.table("trips").withColumn("salt", floor(rand(1) * 8))
      val other = spark.read.parquet("in/trips").withColumn("salt", $"id" % 8)
      println(trips.join(other, Seq("id", "salt")).count())`,
  },
];
