import type { Claim } from "../support/cases";

export const claims: Claim[] = [
  {
    claim: "Keep the result of a filter",
    good: ["trips.filter", "trips = trips.filter"],
    shows: { name: "rows counted", bad: 4000, good: 1334 },
    python: `
      trips = spark.table("trips")
      trips.filter("day = 0")
      print(trips.count())`,
    scala: `
      var trips = spark.table("trips")
      trips.filter("day = 0")
      println(trips.count())`,
  },
];
