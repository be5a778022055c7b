import type { Claim } from "../support/cases";

export const claims: Claim[] = [
  {
    claim: "Give a join its key",
    good: ["join(other)", `join(other, "id")`],
    shows: { name: "rows joined", bad: 16_000_000, good: 4000 },
    python: `
      other = spark.read.parquet("in/trips")
      print(spark.table("trips").join(other).count())`,
    scala: `
      val other = spark.read.parquet("in/trips")
      println(spark.table("trips").join(other).count())`,
  },
  {
    claim: "Add an equality to a join on a range",
    good: {
      python: ["trips.id < other.id", "(trips.day == other.day) & (trips.id < other.id)"],
      scala: [`trips("id") <`, `trips("day") === other("day") && trips("id") <`],
    },
    observe: "last_plan()",
    shows: { name: "join in the plan", bad: /BroadcastNestedLoopJoin/, good: /BroadcastHashJoin/ },
    python: `
      trips, other = spark.table("trips"), spark.read.parquet("in/trips")
      print(trips.join(other, trips.id < other.id).count())`,
    scala: `
      val trips = spark.table("trips")
      val other = spark.read.parquet("in/trips")
      println(trips.join(other, trips("id") < other("id")).count())`,
  },
];
