import type { Claim } from "../support/cases";
import { PLAN_NODES } from "../support/measures";

export const claims: Claim[] = [
  {
    claim: "Checkpoint a frame that is joined to itself in each of 4 turns",
    good: [`"left_semi")`, `"left_semi").localCheckpoint()`],
    shows: PLAN_NODES,
    python: `
      trips = spark.table("trips")
      for _ in range(int(spark.conf.get("turns", "4"))):
          trips = trips.join(trips.selectExpr("id + 1 as id"), ["id"], "left_semi")
      trips.createTempView("result")
      print(trips.count())`,
    scala: `
      var trips = spark.table("trips")
      for (_ <- 1 to spark.conf.get("turns", "4").toInt) {
        trips = trips.join(trips.selectExpr("id + 1 as id"), Seq("id"), "left_semi")
      }
      trips.createTempView("result")
      println(trips.count())`,
  },
];
