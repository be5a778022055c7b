from pyspark.sql import SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()


def best_for_each_user(k):
    rank = F.row_number().over(Window.partitionBy("shop").orderBy("sales"))
    best = spark.table("shop.items").withColumn("rank", rank).where(F.col("rank") <= k)
    return spark.table("shop.users").join(best, F.col("rank") <= F.col("wanted"))


def all_for_each_user():
    return spark.table("shop.users").join(spark.table("shop.items"), F.col("rank") <= F.col("wanted"))  # expect: cartesian-join


def taken_for_spark(rows):
    rows = rows.withColumn("fold", F.lit(1)) if hasattr(rows, "rdd") else rows
    rows.drop(columns=["fold"])
    rows.drop("fold")  # expect: discarded-transformation
