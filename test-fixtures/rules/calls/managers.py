from contextlib import contextmanager

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


@contextmanager
def cached(rows):
    rows.cache()
    try:
        yield rows
    finally:
        rows.unpersist()  # expect: early-unpersist info


def used_after_its_block():
    with cached(spark.table("shop.sales").join(spark.table("shop.items"), "item")) as sales:
        sales.write.parquet("/out/sales")
    sales.write.json("/out/late")


def returns_from_its_block():
    with cached(spark.table("shop.sales").select("item")) as sales, cached(sales.distinct()) as items:
        return items.select("price").collect()  # expect: unknown-column error
    sales.select("never")


def with_price(rows, source):
    if source.isPriced:
        rows = rows.select("price")  # expect: unknown-column error
    return rows


def settled_by_no_caller(source):
    with_price(spark.table("shop.sales").select("item"), source).printSchema()
