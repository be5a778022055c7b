import type { Claim } from "../support/cases";
import { CACHES_LEFT, ROWS_EVALUATED } from "../support/measures";

export const claims: Claim[] = [
  {
    claim: "Release after the actions",
    good: [/(trips\.unpersist\(\))(\n.*\n.*)/, "$2; $1"],
    shows: ROWS_EVALUATED,
    python: `
      trips = spark.table("trips").filter("km > 5").cache()
      days, cities = trips.select("day"), trips.select("city")
      trips.unpersist()
      days.write.parquet("out/days")
      cities.write.parquet("out/cities")`,
    scala: `
      val trips = spark.table("trips").filter("km > 5").cache()
      val days = trips.select("day")
      val cities = trips.select("city")
      trips.unpersist()
      days.write.parquet("out/days")
      cities.write.parquet("out/cities")`,
  },
  {
    claim: "Release the cached frame, and not its child of the same name",
    good: ["trips.unpersist", "cached.unpersist"],
    shows: CACHES_LEFT,
    python: `
      cached = spark.table("trips").filter("km > 5").cache()
      trips = cached
      print(trips.count())
      trips = trips.filter("day = 0")
      print(trips.count())
      trips.unpersist()`,
    scala: `
      val cached = spark.table("trips").filter("km > 5").cache()
      var trips = cached
      println(trips.count())
      trips = trips.filter("day = 0")
      println(trips.count())
      trips.unpersist()`,
  },
];
