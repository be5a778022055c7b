from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def one_file():
    stores = spark.table("retail.stores").join(spark.table("retail.regions"), "region")
    stores.coalesce(1).write.csv("s3://lake/stores")  # expect: coalesce-one-write info safe


def two_copies():
    stores = spark.table("retail.stores").join(spark.table("retail.regions"), "region")
    stores.write.parquet("s3://lake/stores/current")
    stores.write.parquet("s3://lake/stores/history")  # expect: uncached-reuse info
