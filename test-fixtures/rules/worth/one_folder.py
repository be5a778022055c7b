from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()


def one_bucket(bucket):
    logs = spark.table("ads.logs").where(F.col("bucket") == bucket)
    users = logs.groupBy("user").agg(F.first("bucket").alias("bucket"), F.sum("clicks"))
    users.write.partitionBy("bucket").parquet("s3://lake/users")


def every_bucket():
    users = spark.table("ads.logs").groupBy("user").agg(F.first("bucket").alias("bucket"), F.sum("clicks"))
    users.write.partitionBy("bucket").parquet("s3://lake/users")  # expect: partitionby-without-repartition
