import os
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()


def a_window_at_a_time(start, end, step):
    clicks = spark.table("web.clicks")
    while start < end:
        stop = start + step
        print(clicks.where((F.col("at") >= start) & (F.col("at") < stop)).groupBy("page").count().collect())  # expect: action-in-loop info
        start = stop


def batches_of(rows):
    batch = []
    for row in rows:
        batch.append(row)
        if len(batch) == 5000:
            yield batch
            batch = []


def a_command_for_each_batch():
    for batch in batches_of(spark.table("web.pages").toLocalIterator()):
        spark.sql(f"INSERT INTO web.sent VALUES ('{send(batch)}')")


def staged_by_a_reader_that_is_misread(path):
    visits = spark.table("web.clicks").join(spark.table("web.users"), "user").groupBy("user").count()
    if os.environ["STAGE"]:
        visits.write.parquet(path)
        visits = [] + load(path)
    visits.write.saveAsTable("web.visits")


def joined_to_a_lookup():
    named = spark.table("geo.cells").join(spark.read.parquet("s3://lake/lookups/zones"), "zone")
    named.write.parquet("s3://lake/a")
    named.write.json("s3://lake/b")  # expect: uncached-reuse info


def joined_to_a_table():
    named = spark.table("geo.cells").join(spark.read.parquet("s3://lake/surveys/zones"), "zone")
    named.write.parquet("s3://lake/a")
    named.write.json("s3://lake/b")  # expect: uncached-reuse
