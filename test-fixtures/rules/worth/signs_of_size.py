from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()


def beside_the_code():
    pairs = spark.read.parquet("./data/a").join(spark.read.parquet("./data/b"), "id")
    print(pairs.count())  # expect: logging-count info
    pairs.write.parquet("/out/pairs")  # expect: uncached-reuse info


def named_as_a_list(path, names):
    country_lookup = spark.read.parquet(path).withColumn("code", F.upper("code"))
    for name in names:
        print(country_lookup.where(F.col("code") == name).count())  # expect: action-in-loop info


def not_so_named(path, names):
    payments = spark.read.parquet(path).withColumn("code", F.upper("code"))
    for name in names:
        print(payments.where(F.col("code") == name).count())  # expect: action-in-loop


def one_cause():
    base = spark.table("shop.lines").join(spark.table("shop.prices"), "sku")
    totals = base.groupBy("sku").agg(F.sum("amount").alias("total"))
    base.write.parquet("/out/base")
    totals.write.parquet("/out/totals")  # expect: uncached-reuse
    totals.write.json("/out/totals.json")  # expect: uncached-reuse info


def only_the_schema_is_so_named():
    print(spark.table("config.trips").collect())  # expect: unbounded-collect


def the_table_or_the_file_is_so_named():
    print(spark.table("trips.config").collect())  # expect: unbounded-collect info
    print(spark.read.json("s3://lake/trips/config.json").collect())  # expect: unbounded-collect info, schema-inference info
