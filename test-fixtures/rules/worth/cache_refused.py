"""Loads the sales. There is no persist() here, since serverless compute refuses it."""

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
sales = spark.table("shop.sales").join(spark.table("shop.items"), "item")
sales.write.parquet("/public/sales")
sales.write.parquet("/out/sales")  # expect: uncached-reuse info
