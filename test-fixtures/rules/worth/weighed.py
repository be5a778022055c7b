from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def joined():
    return spark.read.parquet("s3://lake/orders").join(spark.read.parquet("s3://lake/users"), "user")


def cache_dropped():
    orders = joined()  # .cache()
    orders.write.parquet("s3://lake/a")
    orders.write.json("s3://lake/b")  # expect: uncached-reuse info


def cache_dropped_below():
    orders = joined()
    # orders.persist()
    orders.write.parquet("s3://lake/a")
    orders.write.json("s3://lake/b")  # expect: uncached-reuse info


def another_frames_cache_dropped():
    orders = joined()
    # users.cache()
    orders.write.parquet("s3://lake/a")
    orders.write.json("s3://lake/b")  # expect: uncached-reuse


def one_task_accepted():
    # One dense file, at the cost of parallelism.
    joined().coalesce(1).write.parquet("s3://lake/a")  # expect: coalesce-one-write info


def one_partition_accepted():
    # There are only 800 wikis, so the whole job can be done in a single partition.
    joined().coalesce(1).write.parquet("s3://lake/a")  # expect: coalesce-one-write info


def one_file_wanted():
    # The partner takes a single file.
    joined().coalesce(1).write.parquet("s3://lake/parallelism")  # expect: coalesce-one-write safe


def shuffle_declined():
    # No repartition: one seller has half of the rows.
    joined().write.partitionBy("seller").parquet("s3://lake/a")  # expect: partitionby-without-repartition info


def shuffle_not_mentioned():
    # One folder for each seller.
    joined().write.partitionBy("seller").parquet("s3://lake/a")  # expect: partitionby-without-repartition


def folders_made_from_the_key():
    lines = spark.sparkContext.textFile("s3://lake/lines").map(lambda line: (line[:8], line))
    pairs = lines.join(lines).map(lambda pair: (pair[0], pair[1][0])).toDF(["shelf", "line"])
    pairs.write.partitionBy("shelf").parquet("s3://lake/a")  # expect: partitionby-without-repartition info
