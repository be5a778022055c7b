import type { Claim } from "../support/cases";
import { probed } from "../support/measures";

export const claims: Claim[] = [
  {
    claim: "Leave the nulls in a key that is null in 9 rows of 10",
    good: [/\.(fillna|na\.fill)\(.*?\)+(?=\.join)/, ""],
    shows: probed("rows in the largest task", "largest_task()"),
    prepare: `
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
spark.sql("select id, if(id % 10 = 0, id, null) as driver from trips").write.parquet("in/rides")
spark.sql("select id as driver, city from trips where id % 10 = 0").write.parquet("in/drivers")`,
    python: `
      rides, drivers = spark.read.parquet("in/rides"), spark.read.parquet("in/drivers")
      rides.fillna({"driver": -1}).join(drivers, "driver").write.parquet("out/rides")`,
    scala: `
      val rides = spark.read.parquet("in/rides")
      val drivers = spark.read.parquet("in/drivers")
      rides.na.fill(-1L, Seq("driver")).join(drivers, "driver").write.parquet("out/rides")`,
  },
];
