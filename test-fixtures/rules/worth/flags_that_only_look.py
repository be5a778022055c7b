from pyspark.sql import SparkSession

from settings import counting, publishing

spark = SparkSession.builder.getOrCreate()


def counted_on_request():
    sales = spark.table("shop.sales").join(spark.table("shop.items"), "item")
    if counting == "True":
        print(f"sales: {sales.count()}")
    sales.write.parquet("/out/sales")


def published_on_request():
    sales = spark.table("shop.sales").join(spark.table("shop.items"), "item")
    if publishing == "True":
        print("publishing")
        sales.write.parquet("/public/sales")
    sales.write.parquet("/out/sales")  # expect: uncached-reuse


def rejects_on_the_error_path(is_valid):
    rejects = spark.table("shop.sales").join(spark.table("shop.items"), "item", "left_anti")
    if not is_valid:
        rejects.coalesce(1).write.csv("/errors/sales")  # expect: coalesce-one-write info safe
        raise ValueError("unknown items")
