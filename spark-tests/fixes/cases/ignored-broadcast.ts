import type { Claim } from "../support/cases";

const PLAN = {
  prepare: `spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)`,
  observe: "last_plan()",
  shows: { name: "join in the plan", bad: /SortMergeJoin/, good: /BroadcastHashJoin/ },
};
const FRAMES = `trips, other = spark.table("trips"), spark.read.parquet("in/trips")`;

export const claims: Claim[] = [
  {
    ...PLAN,
    claim: "Hint the other side of a left join",
    good: [/((?:F\.)?broadcast)\(trips\)\.join\(other/, "trips.join($1(other)"],
    python: `${FRAMES}\nprint(F.broadcast(trips).join(other, "id", "left").count())`,
    scala: `
      val trips = spark.table("trips")
      val other = spark.read.parquet("in/trips")
      println(broadcast(trips).join(other, Seq("id"), "left").count())`,
  },
  ...["semi", "anti"].map((how): Claim => ({
    ...PLAN,
    claim: `Hint the other side of a left ${how} join`,
    good: ["F.broadcast(trips).join(other", "trips.join(F.broadcast(other)"],
    python: `${FRAMES}\nprint(F.broadcast(trips).join(other, "id", "left_${how}").count())`,
  })),
  ...["right", "full"].map((how): Claim => ({
    ...PLAN,
    claim: `Hint the right side of an inner join, not of a ${how} join`,
    good: [`"${how}"`, `"inner"`],
    python: `${FRAMES}\nprint(trips.join(F.broadcast(other), "id", "${how}").count())`,
  })),
];
