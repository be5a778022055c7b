from pyspark.sql import DataFrame, SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()

spark.table("web.a").write.partitionBy("region").parquet("/out/a")  # expect: partitionby-without-repartition


def a_cache_would_divide_by_zero():
    shares = spark.table("web.b").distinct().withColumn("share", F.col("part") / F.col("whole"))
    shares.where("whole > 0").write.parquet("/out/b")
    shares.where("whole < 0").write.parquet("/out/c")  # expect: uncached-reuse


def is_empty_skips_the_aggregation():
    totals = spark.table("web.c").groupBy("region").count()
    if not totals.isEmpty():
        totals.write.parquet("/out/d")
