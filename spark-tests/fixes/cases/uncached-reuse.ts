import type { Proof, Trap } from "../support/cases";
import { ROWS_EVALUATED } from "../support/measures";

export const proofs: Proof[] = [
  {
    claim: "Cache an aggregate that is counted and written",
    fix: /^Cache/,
    cost: ROWS_EVALUATED,
    python: `
      totals = spark.table("trips").groupBy("city").agg(F.sum("km").alias("km"))
      print(totals.count())
      totals.write.parquet("out/totals")`,
    scala: `
      val totals = spark.table("trips").groupBy("city").agg(sum("km").as("km"))
      println(totals.count())
      totals.write.parquet("out/totals")`,
  },
  {
    claim: "Cache a sorted frame",
    fix: /^Cache/,
    cost: ROWS_EVALUATED,
    ordered: true,
    python: `
      rides = spark.table("trips").orderBy("km")
      rides.write.parquet("out/all")
      rides.select("id").write.parquet("out/ids")`,
    scala: `
      val rides = spark.table("trips").orderBy("km")
      rides.write.parquet("out/all")
      rides.select("id").write.parquet("out/ids")`,
  },
  {
    claim: "Cache an RDD",
    fix: /^Cache/,
    cost: ROWS_EVALUATED,
    python: `
      days = spark.table("trips").rdd.map(lambda row: row.day)
      print(days.count())
      print(days.sum())`,
    scala: `
      val days = spark.table("trips").rdd.map(_.getLong(2))
      println(days.count())
      println(days.sum())`,
  },
];

const CACHE = [/^ *(val )?rides = .*/m, "$&.cache()"] as const;

export const traps: Trap[] = [
  {
    claim: "a write to its source refreshes a cache",
    ours: "withheld",
    naive: CACHE,
    python: `
      rides = spark.read.parquet("in/trips").filter("day = 0").repartition(2)
      rides.write.mode("append").parquet("in/trips")
      print(rides.count())`,
    scala: `
      val rides = spark.read.parquet("in/trips").filter("day = 0").repartition(2)
      rides.write.mode("append").parquet("in/trips")
      println(rides.count())`,
  },
  {
    claim: "input_file_name is empty over a cache",
    ours: "withheld",
    naive: CACHE,
    python: `
      rides = spark.table("trips").filter("day = 0")
      print(rides.count())
      rides.withColumn("file", F.input_file_name()).write.parquet("out/rides")`,
    scala: `
      val rides = spark.table("trips").filter("day = 0")
      println(rides.count())
      rides.withColumn("file", input_file_name()).write.parquet("out/rides")`,
  },
  {
    claim: "a cache changes the partitions that generated ids follow",
    ours: "withheld",
    naive: CACHE,
    python: `
      spark.conf.set("spark.sql.adaptive.coalescePartitions.enabled", "true")
      rides = spark.table("trips").groupBy("km").count()
      print(rides.count())
      print(rides.withColumn("n", F.monotonically_increasing_id()).agg(F.max("n")).first())`,
  },
  {
    claim: "which rows are malformed depends on the columns that are parsed",
    ours: "withheld",
    naive: CACHE,
    python: `
      Path("in/rows.csv").write_text("1,2\\n3,x\\n")
      rides = spark.read.csv("in/rows.csv", schema="a int, b int", mode="DROPMALFORMED")
      print(rides.count())
      rides.write.parquet("out/rides")`,
  },
  {
    claim: "a cache divides by the zeros that the filters keep out",
    only: "4",
    ours: "withheld",
    naive: CACHE,
    python: `
      rides = spark.table("trips").withColumn("pace", F.col("km") / F.col("day"))
      rides.filter("day = 1").write.parquet("out/one")
      rides.filter("day = 2").write.parquet("out/two")`,
  },
  {
    claim: "a cache gives a UDF the nulls that the filters keep out",
    ours: "withheld",
    naive: CACHE,
    scala: `
      val loud = udf((city: String) => city.toUpperCase)
      val rides = spark.table("trips").withColumn("loud", loud($"city"))
      rides.filter($"city" === "Oslo").write.parquet("out/oslo")
      rides.filter($"city".isin("Oslo", "Lima")).write.parquet("out/both")`,
  },
  {
    claim: "a release before a descendant's action computes the frame again",
    ours: /^Cache/,
    harms: ROWS_EVALUATED,
    naive: [/^( *)(print(ln)?\(rides.count\(\)\))/m, "$1rides.cache(); $2; rides.unpersist()"],
    python: `
      rides = spark.table("trips").distinct()
      cities = rides.select("city")
      print(rides.count())
      cities.write.parquet("out/cities")`,
    scala: `
      val rides = spark.table("trips").distinct()
      val cities = rides.select("city")
      println(rides.count())
      cities.write.parquet("out/cities")`,
  },
  {
    claim: "a release would free the caller's cache",
    ours: "withheld",
    naive: [/rides.write.*/, "$&; rides.unpersist()"],
    python: `
      def report(trips):
          rides = trips.drop("debug")
          print(rides.count())
          rides.write.parquet("out/rides")

      # A caller that sparkvet cannot see.
      callers = spark.table("trips").distinct().cache()
      globals()["rep" + "ort"](callers)
      print(callers.storageLevel)`,
  },
  {
    claim: "an RDD that its caller has persisted throws at another level",
    ours: "withheld",
    naive: ["print(days.count())", "print(days.cache().count())"],
    python: `
      from pyspark import RDD, StorageLevel

      def report(days: RDD):
          print(days.count())
          print(days.sum())

      # A caller that sparkvet cannot see.
      globals()["rep" + "ort"](spark.sparkContext.parallelize([1, 2], 1).persist(StorageLevel.DISK_ONLY))`,
  },
  {
    claim: "Hadoop reuses one record object, so a cache holds copies of the last",
    ours: "withheld",
    naive: CACHE,
    scala: `
      import org.apache.hadoop.io.IntWritable
      spark.sparkContext.parallelize(Seq(1 -> 1, 2 -> 2, 3 -> 3), 1).saveAsSequenceFile("in/new")
      new java.io.File("in/new").renameTo(new java.io.File("in/pairs"))
      val rides = spark.sparkContext.sequenceFile("in/pairs", classOf[IntWritable], classOf[IntWritable]).filter(_._1.get > 0)
      println(rides.count())
      println(rides.map(_._2.get).sum())`,
  },
  {
    claim: "a def builds its frame anew for each use",
    ours: "withheld",
    scala: `
      def rides = spark.table("trips").distinct()
      println(rides.count())
      rides.write.parquet("out/rides")`,
  },
  {
    claim: "a serverless platform has no cache",
    platform: "databricks-serverless",
    ours: "withheld",
    python: `
      rides = spark.table("trips").distinct()
      print(rides.count())
      rides.write.parquet("out/rides")`,
  },
  {
    claim: "a frame that may be missing is cached below its guard",
    ours: /^Cache/,
    naive: [/rides = load\(\w+\)/, "$&.cache()"],
    python: `
      def load(wanted):
          return spark.table("trips").distinct() if wanted else None

      def report(wanted):
          rides = load(wanted)
          if rides is None:
              return
          print(rides.count())
          rides.write.parquet("out/rides")

      report(Path("in/trips").exists())
      report(Path("in/none").exists())`,
  },
];
