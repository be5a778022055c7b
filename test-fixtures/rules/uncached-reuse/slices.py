# Spark pushes a filter below the steps that leave its columns alone, so jobs that keep different rows repeat none of them.
from pyspark.sql import SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()


def a_key_and_its_opposite():
    rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(F.sum("net").alias("net"))
    rows.where(F.col("line") == "GD").write.parquet("/out/a")
    rows.where(F.col("line") != "GD").write.parquet("/out/b")


def lists_with_nothing_in_common():
    rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(F.sum("net").alias("net"))
    rows.where(F.col("line").isin("A", "B")).write.parquet("/out/a")
    rows.where("line = 'C' AND day > 3").write.parquet("/out/b")


def two_sides_of_a_bound():
    rows = spark.table("shop.lines").withColumn("n", F.rank().over(Window.partitionBy("day").orderBy("net")))
    rows.where("day < 10").write.parquet("/out/a")
    rows.where("day >= 10").write.parquet("/out/b")


def both_sides_of_a_union():
    rows = spark.table("shop.lines").distinct().unionByName(spark.table("shop.old").distinct())
    rows.where(F.col("open")).write.parquet("/out/a")
    rows.where(~F.col("open")).write.parquet("/out/b")


def in_sql():
    spark.sql("SELECT line, day, sum(net) AS net FROM (SELECT DISTINCT * FROM shop.lines) GROUP BY line, day").createTempView("totals")
    spark.sql("SELECT * FROM totals WHERE line <> 'GD'").write.parquet("/out/a")
    spark.sql("SELECT * FROM totals LEFT JOIN shop.days USING (day) WHERE line = 'GD'").write.parquet("/out/b")


def slices_that_overlap():
    rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(F.sum("net").alias("net"))
    rows.where(F.col("line").isin("A", "B")).write.parquet("/out/a")
    rows.where(F.col("line") == "B").write.parquet("/out/b")  # expect: uncached-reuse


def different_columns():
    rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(F.sum("net").alias("net"))
    rows.where(F.col("line") == "A").write.parquet("/out/a")
    rows.where(F.col("day") == "B").write.parquet("/out/b")  # expect: uncached-reuse


def by_a_result():
    rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(F.sum("net").alias("net"))
    rows.where("net < 10").write.parquet("/out/a")
    rows.where("net >= 10").write.parquet("/out/b")  # expect: uncached-reuse


def by_a_key_that_is_overwritten():
    rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(F.sum("net").alias("net")).withColumn("line", F.concat("line", "net"))
    rows.where("line = 'A'").write.parquet("/out/a")
    rows.where("line = 'B'").write.parquet("/out/b")  # expect: uncached-reuse


def below_subtotals():
    rows = spark.table("shop.lines").distinct().withColumn("n", F.rank().over(Window.partitionBy("line").orderBy("net"))).where("n = 1").rollup("line", "day").agg(F.sum("net").alias("net"))
    rows.where("line = 'A'").write.parquet("/out/a")
    rows.where("line = 'B'").write.parquet("/out/b")  # expect: uncached-reuse


def a_window_over_other_keys():
    rows = spark.table("shop.lines").withColumn("n", F.rank().over(Window.partitionBy("day").orderBy("net")))
    rows.where("line = 'A'").write.parquet("/out/a")
    rows.where("line = 'B'").write.parquet("/out/b")  # expect: uncached-reuse


def the_other_side_of_a_join_is_repeated():
    rows = spark.table("shop.lines").join(spark.table("shop.items"), "sku")
    rows.where("line = 'A'").write.parquet("/out/a")
    rows.where("line = 'B'").write.parquet("/out/b")  # expect: uncached-reuse


def one_job_also_takes_every_row():
    rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(F.sum("net").alias("net"))
    rows.where("line = 'A'").write.parquet("/out/a")
    rows.where("line = 'B'").unionByName(rows).write.parquet("/out/b")  # expect: uncached-reuse
