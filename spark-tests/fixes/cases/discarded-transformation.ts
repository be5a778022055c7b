import type { Claim, Proof } from "../support/cases";
import { ROWS_SHUFFLED } from "../support/measures";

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

export const proofs: Proof[] = [
  {
    claim: "Assign the result of a filter, a manual fix that drops rows",
    fix: /^Assign the result to trips/,
    cost: ROWS_SHUFFLED,
    prints: "1334\n",
    python: `
      trips = spark.table("trips")
      trips.filter("day = 0")
      print(trips.distinct().count())`,
    scala: `
      var trips = spark.table("trips")
      trips.filter("day = 0")
      println(trips.distinct().count())`,
  },
];
